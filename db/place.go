package db

import (
	"github.com/refundry/refundry/domain/shop"
)

// noteServer names the database for the life of a connection, which no restore outlasts. Recovering to a point in
// time, or promoting a replica, begins a new timeline. Some hosts refuse to tell the timeline, and there only the
// database's own number is known.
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

// here is where a row t of tenants stands now. Loading a dump makes the table anew, even in the same database.
const here = `current_setting('app.server') || ' ' || t.tableoid`

// arrive notes where a tenant's rows are. If they were last used somewhere else, this is a copy
// that may lack refunds, however it was made, and the tenant is halted as after our own restore.
// The copy's age is that of its last audit record, but for those that a migration has just added.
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
