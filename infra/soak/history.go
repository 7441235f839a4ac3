package main

import (
	"context"
	"database/sql"
	"fmt"
)

// recordHistory has MySQL itself note every state of every ride and order. The
// final tables can't show that two rides were once open together; this can.
//
// A step is numbered before its transaction commits. So whatever was allowed by
// a commit, such as the next order in a slot that was full, has a later number.
func recordHistory(ctx context.Context, db *sql.DB) error {
	statements := []string{
		`CREATE TABLE soak_ride_step (step SERIAL, ride_id BIGINT, state VARCHAR(16), passenger_id BIGINT, driver_id BIGINT)`,
		`CREATE TABLE soak_order_step (step SERIAL, order_id BIGINT, state VARCHAR(16))`,
	}
	for _, change := range []string{"INSERT", "UPDATE"} {
		statements = append(statements,
			fmt.Sprintf(`CREATE TRIGGER soak_ride_%[1]s AFTER %[1]s ON OBO_TABLE_ORDER FOR EACH ROW
				INSERT INTO soak_ride_step VALUES (NULL, NEW.id, NEW.state, NEW.passenger_id, COALESCE(NEW.driver_id, 0))`, change),
			fmt.Sprintf(`CREATE TRIGGER soak_order_%[1]s AFTER %[1]s ON catalog_order FOR EACH ROW
				INSERT INTO soak_order_step VALUES (NULL, NEW.order_id, NEW.state)`, change),
		)
	}
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("record history: %w", err)
		}
	}
	return nil
}
