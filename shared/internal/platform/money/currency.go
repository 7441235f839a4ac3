package money

import (
	"errors"
	"slices"
	"strings"
)

// Currency is an ISO 4217 code in capitals. Check outside input with ParseCurrency.
type Currency string

// ErrCurrency reads as the end of a sentence that starts with a field's name.
var ErrCurrency = errors.New(`must be an ISO 4217 currency code such as "USD" or "CNY"`)

// codes lists the currencies that people pay in. x/text/currency won't do: it
// follows CLDR, whose digits differ from ISO's (IDR, IQD) and may change, and a
// change of digits would rescale every stored amount. For the same reason a
// withdrawn code stays.
const codes = `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD
CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD
HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD
MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG
QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD
TZS UAH UGX USD UYU UZS VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG`

// ParseCurrency accepts a code in any case.
func ParseCurrency(code string) (Currency, error) {
	code = strings.ToUpper(code)
	if !slices.Contains(strings.Fields(codes), code) {
		return "", ErrCurrency
	}
	return Currency(code), nil
}

// Digits is the number of decimals in the currency's amounts.
func (c Currency) Digits() int {
	switch c {
	case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0
	case "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND":
		return 3
	default:
		return 2
	}
}
