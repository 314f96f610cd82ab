packages:
  - packages/*
  - testing/*
  - tools/*

catalog:
  "@opentelemetry/api": ^1.9.0
  fast-check: ^4.11.1
  rolldown: ~1.5.1
  zod: ^4.6.7

onlyBuiltDependencies:
  - better-sqlite3
