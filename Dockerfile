# Untested: no Docker engine has built this yet.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /refundry .

# The client is for refundry backup and restore, and must be of the server's version.
FROM debian:trixie-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates postgresql-client-17 && rm -rf /var/lib/apt/lists/*
COPY --from=build /refundry /usr/local/bin/
RUN useradd --system refundry && install -d -o refundry /var/lib/refundry
USER refundry
ENV REFUNDRY_LISTEN=0.0.0.0:8080 REFUNDRY_DATA_DIR=/var/lib/refundry REFUNDRY_READER_DIR=/var/lib/refundry/reader
VOLUME /var/lib/refundry
EXPOSE 8080
ENTRYPOINT ["refundry"]
CMD ["serve"]
