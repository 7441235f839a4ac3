// Package contract holds the tests of what Kerb promises as a whole: who may
// call each route, that no input breaks it, that the OpenAPI documents and the
// manual are true, and that a release's data stays readable.
package contract
