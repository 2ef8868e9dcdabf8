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
    # Raises the image's limit of 1,024 connections, and sends our two logs to Docker's.
    command:
      - sh
      - -c
      - >-
        sed -i 's/worker_connections .*/worker_connections 16384;/' /etc/nginx/nginx.conf &&
        sed -Ef /etc/oyclass/by-name.sed /etc/oyclass/nginx.conf >/etc/nginx/conf.d/default.conf &&
        ln -sf /dev/stdout /var/log/nginx/oyclass.log &&
        ln -sf /dev/stderr /var/log/nginx/oyclass-errors.log &&
        exec nginx -g 'daemon off;'
    ulimits: {nofile: 65536}
    volumes:
      - ./nginx.conf:/etc/oyclass/nginx.conf:ro
      - ./by-name.sed:/etc/oyclass/by-name.sed:ro
      - ./tls:/etc/oyclass/tls:ro
    networks: [front]
  # The servers trust the X-Forwarded- headers, so they listen only on the network that nginx is on.
  web1:
    <<: *oyclass
    command: serve --host web1.front --port 8001
    networks: {default: null, front: {aliases: [web1.front]}}
  web2:
    <<: *oyclass
    command: serve --host web2.front --port 8002
    networks: {default: null, front: {aliases: [web2.front]}}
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

networks:
  front:

volumes:
  data:
  database:
