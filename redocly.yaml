apis:
  mazed:
    root: api/web/openapi.json
extends: [recommended-strict]
rules:
  # The project's licence is not a matter for each server's description of itself.
  info-license: off
