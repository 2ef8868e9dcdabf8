# Put fullchain.pem and privkey.pem in deploy/tls/, and HOST and DATABASE_PASSWORD in deploy/.env.
name: oyclass

x-oyclass: &oyclass
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  init: true
  environment:
    OYCLASS_URL: https://${HOST:?}
    OYCLASS_HOSTS: ${HOST:?},127.0.0.1
    OYCLASS_BEHIND_PROXY: "1"
    OYCLASS_LOG_FORMAT: json
    DATABASE_URL: postgres://oyclass:${DATABASE_PASSWORD:?}@postgres/oyclass
    REDIS_URL: redis://redis/0
  volumes: [data:/var/lib/oyclass]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    # The image allows 1,024 connections, and logs to files unless they are these two.
    command:
      - sh
      - -c
      - >-
        sed -i 's/worker_connections .*/worker_connections 16384;/' /etc/nginx/nginx.conf &&
        ln -sf /dev/stdout /var/log/nginx/oyclass.log &&
        ln -sf /dev/stderr /var/log/nginx/oyclass-errors.log &&
        exec nginx -g 'daemon off;'
    ulimits: {nofile: 65536}
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/oyclass/tls:ro
  # These share nginx's network, so that nginx.conf is the same here as with systemd.
  web1:
    <<: *oyclass
    command: serve --host 127.0.0.1 --port 8001
    network_mode: service:nginx
  web2:
    <<: *oyclass
    command: serve --host 127.0.0.1 --port 8002
    network_mode: service:nginx
  worker:
    <<: *oyclass
    command: worker
  beat:
    <<: *oyclass
    command: beat
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: oyclass
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U oyclass
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  data:
  database:
