-- +goose Up

-- Each form of the console that was sent, so that it acts once. The table is global, because signing in is a form too.
-- The id is a digest, and the answer is encrypted under a key that only the sender's browser can supply.
CREATE TABLE submissions (
    id       text PRIMARY KEY,
    sent_at  timestamptz NOT NULL,
    ended_at timestamptz,
    answer   bytea CHECK (answer IS NULL OR ended_at IS NOT NULL)
);
CREATE INDEX ON submissions (sent_at);
CREATE INDEX ON submissions (ended_at) WHERE answer IS NOT NULL;
