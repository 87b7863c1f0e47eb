# Skald on PostgreSQL:  docker compose up
# Skald on KurrentDB:   docker compose up skald-kurrentdb
# Both read their settings from the environment or from .env. See docs/stores.md.
name: skald

x-skald: &skald
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

# The image sets the host, the port and the data folder, which the ports and volumes below rely on.
x-settings: &settings
  SKALD_SECRET: ${SKALD_SECRET:?set it to 32 or more random characters, and keep a copy}
  SKALD_API_KEY: ${SKALD_API_KEY:?set it to a long random key for the operator}
  # Skald takes an empty one as unset.
  SKALD_CONTENT: ${SKALD_CONTENT:-}
  SKALD_RULESETS: ${SKALD_RULESETS:-}
  SKALD_TRUSTED_KEYS: ${SKALD_TRUSTED_KEYS:-}
  SKALD_ORIGINS: ${SKALD_ORIGINS:-}
  SKALD_RATE_LIMIT: ${SKALD_RATE_LIMIT:-}
  SKALD_MAX_STREAMS: ${SKALD_MAX_STREAMS:-}
  SKALD_MAX_STREAMS_PER_TOKEN: ${SKALD_MAX_STREAMS_PER_TOKEN:-}
  SKALD_STREAM_STALL_SECONDS: ${SKALD_STREAM_STALL_SECONDS:-}
  SKALD_CACHE_MB: ${SKALD_CACHE_MB:-}
  SKALD_WORKERS: ${SKALD_WORKERS:-}
  SKALD_SIMULATION_WORKERS: ${SKALD_SIMULATION_WORKERS:-}
  SKALD_SIMULATION_QUEUE: ${SKALD_SIMULATION_QUEUE:-}
  SKALD_WEBHOOK_TIMEOUT_SECONDS: ${SKALD_WEBHOOK_TIMEOUT_SECONDS:-}
  SKALD_LOG_LEVEL: ${SKALD_LOG_LEVEL:-}

services:
  skald:
    <<: *skald
    environment:
      <<: *settings
      SKALD_STORE: postgres://skald@postgres:5432/skald
      # Outside the URL, so that it needs no percent-encoding.
      PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it to a random password for the database}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - skald-data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: skald
      POSTGRES_DB: skald
      POSTGRES_PASSWORD: *postgres-password
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that the image runs while it sets up listens on a socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=skald]
      interval: 2s
      timeout: 3s
      retries: 30

  skald-kurrentdb:
    <<: *skald
    profiles: [kurrentdb]
    environment:
      <<: *settings
      SKALD_STORE: kurrentdb://kurrentdb:2113?tls=false
    ports:
      - 127.0.0.1:3001:3000
    volumes:
      - skald-kurrentdb-data:/data
    depends_on:
      kurrentdb:
        condition: service_healthy

  kurrentdb:
    image: kurrentplatform/kurrentdb:26.0.3
    profiles: [kurrentdb]
    restart: unless-stopped
    environment:
      # No TLS and no login, so its port is not published.
      KURRENTDB_INSECURE: 'true'
      KURRENTDB_CLUSTER_SIZE: '1'
      KURRENTDB_NODE_PORT: '2113'
      # Skald's 8 MiB, and room for what the server counts beside it.
      KURRENTDB_MAX_APPEND_SIZE: '9437184'
    volumes:
      - kurrentdb-data:/var/lib/kurrentdb
    healthcheck:
      test: [CMD, curl, --fail, --silent, 'http://127.0.0.1:2113/health/live']
      interval: 2s
      timeout: 3s
      retries: 60

volumes:
  skald-data:
  postgres-data:
  skald-kurrentdb-data:
  kurrentdb-data:
