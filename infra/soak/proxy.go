package main

import (
	"bytes"
	"fmt"
	"strings"
	"sync/atomic"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

// A proxy is the toxiproxy between Kerb and one of its servers.
type proxy struct{ *toxiproxy.Proxy }

func newProxy(upstream string) (proxy, error) {
	owner := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	inner := toxiproxy.NewProxy(owner, upstream, "127.0.0.1:0", upstream)
	return proxy{inner}, inner.Start()
}

// addToxic adds a toxic in one direction: "upstream" is towards the server.
func (w proxy) addToxic(kind, direction, attributes string) (*toxics.ToxicWrapper, error) {
	toxic := fmt.Sprintf(`{"name":%[1]q,"type":%[1]q,"stream":%q,"attributes":%s}`, kind, direction, attributes)
	return w.Toxics.AddToxicJson(strings.NewReader(toxic))
}

// commitPacket is COMMIT in MySQL's protocol: length 7, sequence 0, COM_QUERY.
var commitPacket = []byte("\x07\x00\x00\x00\x03COMMIT")

// A commitTrap is a toxic that cuts a connection at a COMMIT, the one moment at
// which Kerb can't know whether its change was made.
type commitTrap struct {
	armed atomic.Pointer[trigger]
}

// A trigger catches one COMMIT.
type trigger struct {
	// letThrough has MySQL receive the COMMIT, so that only its answer is lost.
	letThrough bool
	fired      chan struct{}
}

func init() { toxics.Register("commit_trap", new(commitTrap)) }

// trapCommits puts an unarmed trap on the proxy.
func (w proxy) trapCommits() (*commitTrap, error) {
	toxic, err := w.addToxic("commit_trap", "upstream", "{}")
	if err != nil {
		return nil, err
	}
	return toxic.Toxic.(*commitTrap), nil
}

// arm sets the trap, and returns a channel that closes when it has fired.
func (t *commitTrap) arm(letThrough bool) <-chan struct{} {
	s := &trigger{letThrough: letThrough, fired: make(chan struct{})}
	t.armed.Store(s)
	return s.fired
}

// Pipe implements toxics.Toxic.
func (t *commitTrap) Pipe(stub *toxics.ToxicStub) {
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-stub.Input:
			if chunk == nil {
				stub.Close()
				return
			}
			var s *trigger
			if bytes.Equal(chunk.Data, commitPacket) {
				s = t.armed.Swap(nil)
			}
			if s == nil || s.letThrough {
				stub.Output <- chunk
			}
			if s != nil {
				stub.Close()
				close(s.fired)
				return
			}
		}
	}
}
