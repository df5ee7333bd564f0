# Two replicas behind nginx:
#   WORKSPACE=/srv/harld docker compose -f deploy/compose.yaml up --build --detach
name: harld

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # On nginx's own loopback, so that nginx.conf is the same as without containers.
  network_mode: service:nginx
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  volumes:
    - ${WORKSPACE:?Set WORKSPACE to the absolute path of a workspace}:/data:ro
    - state:/state

services:
  nginx:
    image: nginx:stable
    ports: ["80:80"]
    restart: unless-stopped
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - logs:/var/log/nginx
  first:
    <<: *replica
    environment: {PORT: "8001"}
  second:
    <<: *replica
    environment: {PORT: "8002"}

volumes:
  logs:
  state:
