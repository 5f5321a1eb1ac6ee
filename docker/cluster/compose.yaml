# nginx, three replicas and PostgreSQL. Set MAZED_API_KEY and POSTGRES_PASSWORD, then:
#   docker compose -f docker/cluster/compose.yaml up --build
name: mazed-cluster

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  nginx:
    <<: *hardened
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -p, /tmp, -c, /etc/mazed/nginx.conf, -g, "daemon off;"]
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - .:/etc/mazed:ro
    tmpfs:
      - /tmp:mode=1777
    networks: [front]
    depends_on:
      mazed:
        condition: service_healthy

  mazed:
    <<: *hardened
    build: ../..
    environment:
      MAZED_API_KEY: ${MAZED_API_KEY:?set it to a long random key}
      MAZED_STORE: postgres://mazed@postgres/mazed
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a long random password}
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 2g
    stop_grace_period: 90s
    networks: [front, back]
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: mazed
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long random password}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mazed]
      interval: 2s
      retries: 30
    volumes:
      - maps:/var/lib/postgresql/data
    networks: [back]

networks:
  front:
  back:
    internal: true

volumes:
  maps:
