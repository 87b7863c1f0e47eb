# The full image has the compiler that better-sqlite3 needs where it cannot fetch a binary.
FROM node:22-bookworm AS build
WORKDIR /app
# All of the sources come first, because `npm ci` builds through the prepare script.
COPY . .
RUN npm ci && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# The slim image has no certificate authorities, for a store behind TLS. Node reads them only when told to.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
ENV NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/config config
RUN install -d -o node -g node /data
USER node
VOLUME /data
ENV NODE_ENV=production SKALD_HOST=0.0.0.0 SKALD_PORT=3000 SKALD_DATA=/data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SKALD_PORT}/health/ready`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
CMD ["node", "dist/apps/cli/src/main.js", "serve"]
