package settings

import (
	"fmt"
	"net/netip"
	"strings"
)

// Switch is a setting written as "on" or "off".
type Switch bool

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Switch) UnmarshalText(text []byte) error {
	if err := oneOf("the value", string(text), "on", "off"); err != nil {
		return err
	}
	*s = string(text) == "on"
	return nil
}

// Ranges is a comma-separated list of CIDR ranges, single addresses and the
// word "loopback". The word "none" stands for the empty list.
type Ranges []netip.Prefix

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Ranges) UnmarshalText(text []byte) error {
	*r = nil
	for item := range strings.SplitSeq(string(text), ",") {
		switch item = strings.TrimSpace(item); item {
		case "", "none":
		case "loopback":
			*r = append(*r, netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128"))
		default:
			prefix, err := netip.ParsePrefix(item)
			if err != nil {
				addr, err := netip.ParseAddr(item)
				if err != nil {
					return fmt.Errorf("%q is not a CIDR range, an address, loopback or none", item)
				}
				prefix = netip.PrefixFrom(addr, addr.BitLen())
			}
			*r = append(*r, prefix.Masked())
		}
	}
	return nil
}
