// Package message is a code on its way to a person. It stands apart from package
// sender, so that a function which only checks sessions links no mail library.
package message

import (
	"fmt"
	"strings"
	"time"
)

// Purpose is the one thing that a code is good for.
type Purpose string

// The purposes of a code.
const (
	Verify Purpose = "verify"
	Login  Purpose = "login"
	Reset  Purpose = "reset"
)

// Message is one code for one phone or email.
type Message struct {
	To       string        `json:"to"`
	Purpose  Purpose       `json:"purpose"`
	Code     string        `json:"code"`
	Lifetime time.Duration `json:"-"`
}

// IsEmail tells an email from a phone.
func IsEmail(contact string) bool { return strings.Contains(contact, "@") }

// Subject says what the code is for.
func (m Message) Subject() string {
	return "Your " + map[Purpose]string{Verify: "verification", Login: "login", Reset: "password reset"}[m.Purpose] + " code"
}

// Text fits one text message.
func (m Message) Text() string {
	return fmt.Sprintf("%s is %s. It works for %.0f minutes. Never share it. If you didn't ask for it, ignore this.", m.Subject(), m.Code, m.Lifetime.Minutes())
}
