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
	// separators are what people type between groups of digits.
	separators = strings.NewReplacer(" ", "", "-", "", ".", "", "(", "", ")", "")
)

// nameKey folds a username, so that names which differ only in case,
// surrounding spaces or Unicode form are one name.
func nameKey(username string) string {
	return strings.TrimSpace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(username))))
}

func cleanUsername(username string) (string, error) {
	username = norm.NFC.String(strings.TrimSpace(username))
	if length := utf8.RuneCountInString(username); length == 0 || length > maxUsernameLength {
		return "", problem.Invalid("username", "must have 1 to %d characters", maxUsernameLength)
	}
	// Invisible characters would let one name pass for another.
	if strings.ContainsFunc(username, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return "", problem.Invalid("username", "must not contain control or invisible characters")
	}
	// Normalising expands some single characters into whole phrases.
	if len(nameKey(username)) > 512 {
		return "", problem.Invalid("username", "is too long once its characters are spelled out")
	}
	return username, nil
}

// cleanNumber turns full-width digits into ASCII and drops separators.
func cleanNumber(number string) string {
	return separators.Replace(strings.TrimSpace(norm.NFKC.String(number)))
}

func cleanPhone(phone string) (string, error) {
	if phone = cleanNumber(phone); !phoneShape.MatchString(phone) {
		return "", problem.Invalid("phone", phoneRule).Because("phone")
	}
	return phone, nil
}

func cleanEmail(email string) (string, error) {
	if email = strings.TrimSpace(email); email == "" {
		return "", nil
	}
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email {
		return "", problem.Invalid("email", "must be an address such as name@example.com")
	}
	return email, nil
}

// cleanLabel tidies one line of text that other people will see.
func cleanLabel(field, text string) (string, error) {
	if text = strings.TrimSpace(text); strings.ContainsFunc(text, unicode.IsControl) {
		return "", problem.Invalid(field, "must not contain control characters")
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
		return "", problem.Invalid("id_card", "required")
	case !idCardShape.MatchString(number):
		return "", problem.Invalid("id_card", "must be at most 18 letters and digits")
	case mode == "cn" && !isChineseID(number):
		return "", problem.Invalid("id_card", "not a valid number under GB 11643: check its length, birth date and last character")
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
