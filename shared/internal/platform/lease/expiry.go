package lease

// ExpirySQL returns an SQL expression for the time at which a lease expires, or
// NULL if none was taken. name is an SQL expression too. It lets a scan for work
// pass over what others hold.
func ExpirySQL(name string) string {
	return "(SELECT expires_at FROM kerb_lease WHERE name = CAST(" + name + " AS BINARY))"
}
