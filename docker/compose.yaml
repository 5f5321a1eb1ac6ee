# One mazed on localhost:8080:  docker compose -f docker/compose.yaml up
# Set MAZED_API_KEY to turn stored maps on.
name: mazed

services:
  mazed:
    build: ..
    image: mazed
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      MAZED_API_KEY: ${MAZED_API_KEY:-}
    volumes:
      - maps:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 2m

volumes:
  maps:
