# Replicas that share a PostgreSQL of yours. Put your build in `image`, and first create the Secret:
#   kubectl create secret generic mazed --from-literal=api-key=KEY --from-literal=store=postgres://...
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mazed
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels:
      app: mazed
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: mazed
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set MAZED_PORT to the Service's tcp:// address.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 100
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: mazed
          image: mazed:0.2.0
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: MAZED_API_KEY
              valueFrom:
                secretKeyRef:
                  name: mazed
                  key: api-key
            - name: MAZED_STORE
              valueFrom:
                secretKeyRef:
                  name: mazed
                  key: store
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
            limits:
              cpu: "2"
              memory: 2Gi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            initialDelaySeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving until the Service has stopped sending. Needs Kubernetes 1.30 or later.
            preStop:
              sleep:
                seconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: mazed
spec:
  selector:
    app: mazed
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: mazed
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: mazed
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: mazed
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: mazed
