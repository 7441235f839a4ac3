# MySQL and Redis for `sam local invoke`. They publish no port: functions reach
# them over the Docker network that samconfig.toml names.
name: kerb

services:
  mysql:
    image: mysql:8.4
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_DATABASE: kerb
      MYSQL_USER: kerb
      MYSQL_PASSWORD: local-only
    healthcheck:
      # Over TCP, because the server that runs during set-up has only a socket.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --user=kerb, --password=local-only]
      interval: 2s
      retries: 60

  redis:
    image: valkey/valkey:8
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 30

networks:
  default:
    name: kerb
