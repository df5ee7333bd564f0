# Two replicas behind nginx:
#   WORKSPACE=/srv/harld docker compose -f deploy/compose.yaml up --build --detach
name: harld

x-replica: &replica
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  volumes:
    - ${WORKSPACE:?Set WORKSPACE to the absolute path of a workspace}:/data:ro
    - state:/state
    - /tmp  # for answers that wait to be read

services:
  nginx:
    image: nginx:stable  # 1.27.3 or later, for `resolve`
    ports: ["80:80"]
    restart: unless-stopped
    volumes:
      - ./nginx.conf:/harld.conf:ro
      - logs:/var/log/nginx
    # The same configuration as without containers, but that Docker's DNS finds the replicas.
    command:
      - sh
      - -c
      - >-
        sed -e 's/server 127.0.0.1:8001;/resolver 127.0.0.11 valid=5s; server first:8000 resolve;/'
        -e 's/server 127.0.0.1:8002;/server second:8000 resolve;/'
        /harld.conf > /etc/nginx/conf.d/default.conf && exec nginx -g 'daemon off;'
  first: *replica
  second: *replica

volumes:
  logs:
  state:
