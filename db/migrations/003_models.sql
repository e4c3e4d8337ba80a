-- +goose Up

-- What each tenant's calls to models came to, by the day in UTC.
CREATE TABLE model_usage (
    tenant        text NOT NULL REFERENCES tenants,
    day           date NOT NULL,
    calls         bigint NOT NULL DEFAULT 0,
    input_tokens  bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    cost_micros   bigint NOT NULL DEFAULT 0,
    outage        text, -- why the latest ticket went without a model
    PRIMARY KEY (tenant, day)
);

-- A ticket that is with a model: who has it, and the answers so far. The row goes when its run is recorded.
CREATE TABLE leases (
    tenant      text NOT NULL,
    ticket_id   text COLLATE "C" NOT NULL,
    holder      text NOT NULL,
    expires_at  timestamptz NOT NULL,
    held_micros bigint NOT NULL DEFAULT 0, -- what its call under way may yet add to model_usage
    calls       json[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (ticket_id, tenant),
    FOREIGN KEY (ticket_id, tenant) REFERENCES tickets ON DELETE CASCADE
);
CREATE INDEX ON leases (tenant, expires_at);

CALL keep_tenants_apart('model_usage', 'leases');
