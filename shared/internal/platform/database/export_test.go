package database

// OpenWithIdleLimit lets a test shorten the wait for a frozen connection to end.
var OpenWithIdleLimit = openDSN
