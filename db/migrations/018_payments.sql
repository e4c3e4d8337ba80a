-- +goose Up

-- A payment's key follows from what is paid, so it no longer names its action. Older keys do, and stay as they are.
ALTER TABLE steps ADD key text COLLATE "C";
ALTER TABLE steps ALTER key TYPE text COLLATE "C" USING CASE WHEN money THEN action_id || '-' || (n + 1) END;
CREATE UNIQUE INDEX one_payment_a_key ON steps (key, tenant) WHERE key IS NOT NULL;
CREATE INDEX references_by_hand ON steps (reference, tenant) WHERE money AND via = 'person' AND reference IS NOT NULL;

-- Why a person stopped approved money.
ALTER TABLE approvals ADD stopped text;

-- Row security holds a table's owner too, and what follows is about every shop.
ALTER TABLE approvals NO FORCE ROW LEVEL SECURITY;
ALTER TABLE reviews NO FORCE ROW LEVEL SECURITY;

UPDATE approvals p SET stopped = 'reviewed_wrong'
FROM reviews r WHERE (r.action_id, r.tenant) = (p.id, p.tenant) AND NOT r.sound AND p.holds;

ALTER TABLE approvals FORCE ROW LEVEL SECURITY;
ALTER TABLE reviews FORCE ROW LEVEL SECURITY;
