package db

import (
	"github.com/refundry/refundry/domain/shop"
)

// noteServer stores the database's identity in the session. It cannot change while a connection lives, because a
// restore ends all connections. Point-in-time recovery and promoting a replica both begin a new timeline. Some hosts
// hide the timeline, and there the identity is only the database's oid.
const noteServer = `DO $$ BEGIN
	IF pg_is_in_recovery() THEN
		RAISE 'the database is a read-only replica; point DATABASE_URL at the primary';
	END IF;
	PERFORM set_config('app.server', oid::text, false) FROM pg_database WHERE datname = current_database();
	BEGIN
		PERFORM set_config('app.server', concat_ws(' ', current_setting('app.server'), system_identifier,
			greatest(timeline_id, min_recovery_end_timeline)), false)
		FROM pg_control_system(), pg_control_checkpoint(), pg_control_recovery();
	EXCEPTION WHEN feature_not_supported OR insufficient_privilege OR object_not_in_prerequisite_state THEN
	END;
END $$`

// here identifies the server, database and table of a row t of tenants. Loading a dump creates a new table, even in the
// same database.
const here = `current_setting('app.server') || ' ' || t.tableoid`

// arrive records where a tenant's rows are now. If they were last used elsewhere, this is a copy that may lack refunds,
// so the tenant is halted as after a restore. The copy is dated by its last audit record, ignoring records that a
// migration has just added.
func (s TenantStore) arrive(tenant shop.TenantID) error {
	err := s.tx.Exec(`
		SELECT halt_after_restore(id, coalesce((
			SELECT at FROM audit WHERE event <> 'template.upgraded' ORDER BY seq DESC LIMIT 1), $2))
		FROM (SELECT id FROM tenants t WHERE id = $1 AND place <> `+here+` FOR NO KEY UPDATE) moved`, tenant, s.tx.Now)
	if err != nil {
		return err
	}
	return s.tx.Exec(`UPDATE tenants t SET place = `+here+` WHERE id = $1`, tenant)
}
