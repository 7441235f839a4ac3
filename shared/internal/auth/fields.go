package auth

import (
	"net/mail"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const (
	maxUsernameLength = 32
	phoneRule         = "must be 5 to 15 digits, with an optional + in front"
)

var (
	phoneShape     = regexp.MustCompile(`^\+?[0-9]{5,15}$`)
	idCardShape    = regexp.MustCompile(`^[0-9A-Z]{1,18}$`)
	chineseIDShape = regexp.MustCompile(`^[0-9]{17}[0-9X]$`)
	// trunkZero is the 0 that is dialled only from within a country, as in +44 (0)20.
	trunkZero = regexp.MustCompile(`^(\(?\+[0-9]{1,3}\)?)\(0\)`)
)

// nameKey folds a username, so that names which differ only in case,
// surrounding spaces or Unicode form are one name.
func nameKey(username string) string {
	return strings.TrimSpace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(username))))
}

func checkLength(field, text string, shortest, longest int) error {
	refusal := problem.Invalid(field, "must have %d to %d characters", shortest, longest)
	switch length := utf8.RuneCountInString(text); {
	case length < shortest:
		return refusal.Because(problem.TooShort).WithLimit(shortest)
	case length > longest:
		return refusal.Because(problem.TooLong).WithLimit(longest)
	}
	return nil
}

func cleanUsername(username string) (string, error) {
	username = norm.NFC.String(strings.TrimSpace(username))
	if err := checkLength("username", username, 1, maxUsernameLength); err != nil {
		return "", err
	}
	// Invisible characters would let one name pass for another.
	if strings.ContainsFunc(username, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return "", problem.Invalid("username", "must not contain control or invisible characters").Because("control_characters")
	}
	// Normalising expands some single characters into whole phrases.
	if len(nameKey(username)) > 512 {
		return "", problem.Invalid("username", "is too long once its characters are spelled out").Because(problem.WrongFormat)
	}
	return username, nil
}

// cleanNumber turns the digits of any script into ASCII, and drops what people
// type between them.
func cleanNumber(number string) string {
	return strings.NewReplacer("(", "", ")", "").Replace(compact(number))
}

// compact is cleanNumber, but keeps parentheses.
func compact(number string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '.', unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf):
			return -1
		case unicode.IsDigit(r):
			// Unicode keeps each script's digits together, from 0 to 9.
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return r
	}, norm.NFKC.String(number))
}

func cleanPhone(phone string) (string, error) {
	// Italy's 0 is part of the number, however it is written.
	if phone = compact(phone); !strings.HasPrefix(cleanNumber(phone), "+39") {
		phone = trunkZero.ReplaceAllString(phone, "$1")
	}
	if phone = cleanNumber(phone); !phoneShape.MatchString(phone) {
		return "", problem.Invalid("phone", phoneRule).Because("phone")
	}
	return phone, nil
}

// samePlate ignores case, spaces and hyphens.
func samePlate(a, b string) bool { return strings.EqualFold(cleanNumber(a), cleanNumber(b)) }

func cleanEmail(email string) (string, error) {
	if email = strings.TrimSpace(email); email == "" {
		return "", nil
	}
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email {
		return "", problem.Invalid("email", "must be an address such as name@example.com").Because("email")
	}
	return email, nil
}

// cleanLabel tidies one line of text that other people will see.
func cleanLabel(field, text string) (string, error) {
	if text = strings.TrimSpace(text); strings.ContainsFunc(text, unicode.IsControl) {
		return "", problem.Invalid(field, "must not contain control characters").Because("control_characters")
	}
	return text, nil
}

// cleanIDCard checks an ID number as KERB_ID_CARD asks.
func cleanIDCard(number, mode string) (string, error) {
	number = strings.ToUpper(cleanNumber(number))
	switch {
	case number == "" && mode == "optional":
		return "", nil
	case number == "":
		return "", problem.Invalid("id_card", "required").Because(problem.Required)
	case !idCardShape.MatchString(number):
		return "", problem.Invalid("id_card", "must be at most 18 letters and digits").Because("id_card")
	case mode == "cn" && !isChineseID(number):
		return "", problem.Invalid("id_card", "not a valid number under GB 11643: check its length, birth date and last character").Because("id_card")
	}
	return number, nil
}

// isChineseID checks GB 11643's birth date and its ISO 7064 MOD 11-2 check
// character.
func isChineseID(number string) bool {
	if !chineseIDShape.MatchString(number) {
		return false
	}
	if _, err := time.Parse("20060102", number[6:14]); err != nil {
		return false
	}
	sum := 0
	for _, digit := range number[:17] {
		sum = (sum + int(digit-'0')) * 2 % 11
	}
	return number[17] == "10X98765432"[sum]
}
