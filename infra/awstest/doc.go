// Package awstest holds Kerb to what AWS will do with it, without an account.
//
// The plain tests compare template.yaml with the code. Those with the build tag
// "emulator" (`make test-aws`) run the built functions under AWS's runtime
// interface emulator, with the template's variables, on real MySQL and Redis
// over TLS. SQS and Secrets Manager are stand-ins.
package awstest
