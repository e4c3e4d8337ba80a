-- +goose Up

-- The returns page, its labels, and the warehouse.

ALTER TABLE users DROP CONSTRAINT users_roles_check,
    ADD CONSTRAINT users_roles_check CHECK (roles <@ '{support,finance,lead,admin,warehouse}');

-- What a returned parcel is found by. Both hold only letters and digits, in upper case.
ALTER TABLE tickets ADD return_number text COLLATE "C", ADD tracking text COLLATE "C";
CREATE INDEX ON tickets (return_number, tenant) WHERE return_number IS NOT NULL;
CREATE INDEX ON tickets (tracking, tenant) WHERE tracking IS NOT NULL;

-- What each approved label costs, for the day's budget.
CREATE TABLE label_costs (
    tenant    text NOT NULL,
    action_id text COLLATE "C" NOT NULL,
    at        timestamptz NOT NULL,
    amount    bigint NOT NULL,
    currency  text NOT NULL,
    PRIMARY KEY (action_id, tenant)
);
CREATE INDEX ON label_costs (tenant, at) WHERE at IS NOT NULL;

CREATE TABLE logos (
    tenant  text PRIMARY KEY,
    content bytea NOT NULL
);

CALL keep_tenants_apart('label_costs', 'logos');

-- A file that the shop's own people added is no evidence from the customer.
ALTER TABLE attachments ADD ours boolean NOT NULL DEFAULT false;
