# PostgreSQL, Redis and two workers, on the ports where nginx.conf expects them.
# Copy chaguan.env to .env and fill it in, then: docker compose up --build --detach
name: chaguan

x-worker: &worker
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    CHAGUAN_SECRET_KEY: ${CHAGUAN_SECRET_KEY:?set it in .env}
    DATABASE_URL: postgres://chaguan:${POSTGRES_PASSWORD:?set it in .env}@postgres/chaguan
    REDIS_URL: redis://redis
    # The host's nginx arrives from Docker's gateway. Nobody else can, since the ports are on loopback.
    CHAGUAN_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  ulimits:
    nofile: 65536

services:
  worker1:
    <<: *worker
    ports: ["127.0.0.1:8001:8000"]

  worker2:
    <<: *worker
    ports: ["127.0.0.1:8002:8000"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: chaguan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "chaguan"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: ["redis-server", "--save", ""] # it holds nothing worth keeping
    restart: unless-stopped

volumes:
  postgres:
