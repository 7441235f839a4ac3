package dispatch

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// maxSettleAttempts is generous: an attempt fails only because another succeeded.
const maxSettleAttempts = 50

// settlement is what settle made true.
type settlement struct {
	sessions map[party]*session
	rides    map[int64]*Ride // the parties' open rides, with all that is live
}

// settle makes the parties' sessions, and their places in the geo sets, agree
// with MySQL. If wish is not nil, it may first change what each session asks for.
//
// It reads the hashes, then the rides, and writes a hash only if nobody has
// since it was read; otherwise it starts over. Whoever writes last has therefore
// read the rides after every earlier writer did, in whatever order their
// transactions committed. The geo sets are written before the hashes for the same
// reason: a stale write to them is always followed by a fresh attempt.
func (s *Service) settle(ctx context.Context, parties []party, wish func(*session)) (settlement, error) {
	settled := settlement{sessions: map[party]*session{}, rides: map[int64]*Ride{}}
	for attempt := 0; len(parties) > 0; attempt++ {
		if attempt == maxSettleAttempts {
			return settlement{}, problem.Unavailable("unavailable", "too many calls are changing this session at once; try again")
		}
		var err error
		if parties, err = s.trySettle(ctx, parties, wish, settled); err != nil {
			return settlement{}, err
		}
	}
	return settled, nil
}

// trySettle adds its results to settled, and returns the parties for whom it must be tried again.
func (s *Service) trySettle(ctx context.Context, parties []party, wish func(*session), settled settlement) ([]party, error) {
	sessions, err := s.findSessions(ctx, parties)
	if err != nil {
		return nil, err
	}
	rides, err := openRides(ctx, s.DB, parties...)
	if err != nil {
		return nil, err
	}
	if everyone := withPartiesOf(rides, parties); len(everyone) > len(withPartiesOf(nil, parties)) {
		// Each party's session names the other's, so they settle together.
		return everyone, nil
	}
	views, err := s.describe(ctx, rides)
	if err != nil {
		return nil, err
	}

	c := s.clock()
	show(c, sessions, rides, views, wish)
	for i, r := range rides {
		settled.rides[r.id] = new(views[i].live(c, sessions[r.passenger()], sessions[r.driver()]))
	}
	maps.Copy(settled.sessions, sessions)
	return s.writeSessions(ctx, c, sessions)
}

// withPartiesOf returns the given parties and those of the rides, each once.
func withPartiesOf(rides []*ride, parties []party) []party {
	set := make(map[party]bool, len(parties))
	for _, p := range parties {
		set[p] = true
	}
	for _, r := range rides {
		for _, p := range r.parties() {
			set[p] = true
		}
	}
	return slices.Collect(maps.Keys(set))
}

// show gives each session its open ride among the rides, or none, and draws what follows.
func show(c clock, sessions map[party]*session, rides []*ride, views []Ride, wish func(*session)) {
	for _, session := range sessions {
		session.ride, session.peer = nil, ""
	}
	for i, r := range rides {
		if r.state.open() {
			attach(r, &views[i], sessions[r.passenger()], sessions[r.driver()])
		}
	}
	for _, session := range sessions {
		session.conclude(c, wish)
	}
}

// attach shows an open ride to those of its parties who have a session.
func attach(r *ride, view *Ride, passenger, driver *session) {
	if passenger != nil {
		passenger.ride = view
	}
	if driver != nil {
		driver.ride = view
		// A new session takes over the duty that came with the ride.
		if r.state.underWay() || driver.heardAt.IsZero() {
			driver.onDuty = !r.driverLeaving
		}
	}
	if passenger != nil && driver != nil {
		passenger.peer, driver.peer = driver.SessionKey, passenger.SessionKey
	}
}

// conclude draws what follows for a session whose ride is known.
func (s *session) conclude(c clock, wish func(*session)) {
	if s.heardAt.IsZero() {
		s.heardAt = c.now
	}
	if wish != nil {
		wish(s)
	}
	s.onDuty = s.onDuty && s.DriverApproved
	if s.status(c) == Idle && s.Session[fieldStatus] != string(Idle) {
		s.position = nil
	}
}

// writeSessions returns the parties whose hashes had changed since they were read.
func (s *Service) writeSessions(ctx context.Context, c clock, sessions map[party]*session) ([]party, error) {
	if err := s.index(ctx, c, sessions); err != nil {
		return nil, err
	}
	pipe := s.Redis.Pipeline()
	swapped := make(map[party]func() bool, len(sessions))
	for p, session := range sessions {
		changes, err := session.changes(c)
		if err != nil {
			return nil, err
		}
		// A position matters here only if it ends a silence. Guarding the others
		// too would let a stream of reports starve this write.
		guarded := fieldPosition
		if c.isRecent(session.Session[fieldPosition]) {
			guarded = ""
		}
		swapped[p] = s.Sessions.Swap(ctx, pipe, session.Caller, guarded, changes)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, fmt.Errorf("write sessions: %w", err)
	}
	var again []party
	var keys []string
	for p, done := range swapped {
		if !done() {
			again, keys = append(again, p), append(keys, sessions[p].SessionKey)
		}
	}
	// If one has ended meanwhile, no other attempt would find it to take it out.
	_, err := s.forgetEnded(ctx, keys)
	return again, err
}

// settleChanged settles everyone whose ride has changed since the last call. A
// handler has usually done so already, but may have died after its commit.
func (s *Service) settleChanged(ctx context.Context) error {
	for after := int64(0); ; {
		var parties []party
		var versions []any
		err := database.Each(ctx, s.DB, func(row database.Row) error {
			var r ride
			err := row.Scan(&r.id, &r.version, &r.passengerID, &r.driverID, &r.formerDrivers)
			parties = append(parties, r.parties()...)
			for _, id := range r.formerDrivers {
				parties = append(parties, party{caller.Driver, id})
			}
			after, versions = r.id, append(versions, r.id, r.version)
			return err
		}, `SELECT id, version, passenger_id, COALESCE(driver_id, 0), former_drivers FROM OBO_TABLE_ORDER FORCE INDEX (to_mirror)
			WHERE mirrored = FALSE AND id > ? ORDER BY id LIMIT ?`, after, batchSize)
		count := len(versions) / 2
		if err != nil || count == 0 {
			return err
		}
		if _, err := s.settle(ctx, parties, nil); err != nil {
			return err
		}
		_, err = s.DB.ExecContext(ctx, `UPDATE OBO_TABLE_ORDER FORCE INDEX (PRIMARY) SET mirrored = TRUE WHERE (id, version) IN (`+database.Values(count, 2)+`)`, versions...)
		if err != nil || count < batchSize {
			return err
		}
	}
}
