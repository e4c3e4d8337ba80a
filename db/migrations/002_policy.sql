-- +goose Up

-- A version waits until it is signed or declined, and then never changes.
CREATE UNIQUE INDEX one_version_waits ON policies (tenant) WHERE signed_at IS NULL AND declined_at IS NULL;
CREATE TRIGGER decided_once BEFORE UPDATE ON policies FOR EACH ROW
    WHEN (OLD.signed_at IS NOT NULL OR OLD.declined_at IS NOT NULL) EXECUTE FUNCTION refuse();

CREATE TABLE policy_drafts (
    tenant    text PRIMARY KEY REFERENCES tenants,
    source    text NOT NULL,
    skill     text NOT NULL,
    edited_by text NOT NULL,
    edited_at timestamptz NOT NULL
);

-- Every tag and SKU that an imported line has had, so that asking for one reads no orders.
CREATE TABLE labels (
    tenant text NOT NULL,
    label  text COLLATE "C" NOT NULL, -- cut to 400 characters, which the index can hold
    PRIMARY KEY (label, tenant)
);

CALL keep_tenants_apart('policy_drafts', 'labels');

CREATE FUNCTION policy_lock(tenant text) RETURNS bigint LANGUAGE sql IMMUTABLE RETURN hashtextextended('policy ' || tenant, 0);

-- The version is read by a statement of its own, so that it is the one in force once the lock is held.
-- +goose StatementBegin
CREATE FUNCTION hold_policy(tenant text) RETURNS text LANGUAGE plpgsql AS $$ BEGIN
    PERFORM pg_advisory_xact_lock_shared(policy_lock(tenant));
    RETURN (SELECT coalesce(policy, '') FROM tenants WHERE id = tenant);
END $$;
-- +goose StatementEnd
