package dispatch

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/dispatch/track"
	"github.com/kerb/kerb/shared/internal/platform/caller"
)

// Status is what a driver or a passenger is doing.
type Status string

// Idle and Faulty apply to both roles.
const (
	Idle      Status = "idle"
	Faulty    Status = "error"
	Ready     Status = "ready"
	Catching  Status = "catching"
	Driving   Status = "driving"
	Waiting   Status = "waiting"
	Traveling Status = "traveling"
)

// The fields that dispatch keeps in a session's hash.
const (
	fieldStatus    = "status"
	fieldPassenger = "passenger" // drivers only: the passenger's session id, or NONE
	fieldPosition  = "position"
	fieldOnDuty    = "on_duty"
	fieldFault     = "fault"
	fieldHeardAt   = "heard_at"
	fieldRide      = "ride"
	fieldPeer      = "peer"
)

// session is a passenger's or a driver's hash, decoded.
type session struct {
	caller.Caller
	position *track.Fix
	onDuty   bool      // a driver wants rides
	fault    bool      // reported, and not yet taken back
	heardAt  time.Time // the login or the last change of status; zero until first settled
	ride     *Ride     // the open ride, less what is live
	peer     string    // the session key of that ride's other party
}

// parseSession takes a field that it can't read as absent, so the next settle replaces it.
func parseSession(who caller.Caller) *session {
	fields := who.Session
	s := &session{Caller: who, onDuty: fields[fieldOnDuty] != "", fault: fields[fieldFault] != "", peer: fields[fieldPeer]}
	if fix, ok := parseFix(fields[fieldPosition]); ok {
		s.position = &fix
	}
	if millis, err := strconv.ParseInt(fields[fieldHeardAt], 10, 64); err == nil {
		s.heardAt = time.UnixMilli(millis)
	}
	if text := fields[fieldRide]; text != "" && json.Unmarshal([]byte(text), &s.ride) != nil {
		s.ride = nil
	}
	return s
}

// changes returns the fields in which the session now differs from its hash.
func (s *session) changes(c clock) (map[string]string, error) {
	flag := map[bool]string{true: "1"}
	fields := map[string]string{
		fieldStatus: string(s.status(c)), fieldOnDuty: flag[s.onDuty], fieldFault: flag[s.fault],
		fieldHeardAt: strconv.FormatInt(s.heardAt.UnixMilli(), 10), fieldPeer: s.peer, fieldRide: "",
	}
	if s.ride != nil {
		text, err := json.Marshal(s.ride)
		if err != nil {
			return nil, err
		}
		fields[fieldRide] = string(text)
	}
	if s.position == nil {
		fields[fieldPosition] = ""
	}
	// While the passenger is logged out, the driver keeps their last session id.
	if s.Role == caller.Driver && s.ride == nil {
		fields[fieldPassenger] = "NONE"
	} else if s.Role == caller.Driver && s.peer != "" {
		fields[fieldPassenger] = s.peer[strings.LastIndexByte(s.peer, '-')+1:]
	}
	for name, value := range fields {
		if s.Session[name] == value {
			delete(fields, name)
		}
	}
	return fields, nil
}

// clock is a moment, and how long before it a driver must have been heard from.
type clock struct{ now, silentBefore time.Time }

func (s *Service) clock() clock {
	now := s.now()
	return clock{now: now, silentBefore: now.Add(-s.Settings.DriverSilence)}
}

// isRecent reports whether a hash's position field holds a report that breaks the silence.
func (c clock) isRecent(position string) bool {
	fix, ok := parseFix(position)
	return ok && fix.At.After(c.silentBefore)
}

// status follows from the ride, from what the party has asked for, and from silence.
func (s *session) status(c clock) Status {
	var state State
	if s.ride != nil {
		state = s.ride.State
	}
	switch {
	case s.fault:
		return Faulty
	case s.Role == caller.Passenger && state == Started:
		return Traveling
	case s.Role == caller.Passenger && state.open():
		return Waiting
	case state.underWay() && !s.lastHeard().After(c.silentBefore):
		return Faulty
	case state == Accepted:
		return Catching
	case state == Started:
		return Driving
	case state == Offered || s.onDuty && s.DriverApproved:
		return Ready
	default:
		return Idle
	}
}

// lastHeard is a driver's latest sign of life.
func (s *session) lastHeard() time.Time {
	signs := []time.Time{s.heardAt}
	if s.position != nil {
		signs = append(signs, s.position.At)
	}
	if s.ride != nil {
		signs = append(signs, s.ride.lastStep())
	}
	return slices.MaxFunc(signs, time.Time.Compare)
}

func (s *session) reportedSince(t time.Time) bool { return s.position != nil && s.position.At.After(t) }

// free reports whether this is a driver who can be offered a ride now.
func (s *session) free(c clock) bool {
	return s.ride == nil && s.status(c) == Ready && s.reportedSince(c.silentBefore)
}

// readSessions returns a session for each key, or nil where it has ended.
func (s *Service) readSessions(ctx context.Context, keys []string) ([]*session, error) {
	pipe := s.Redis.Pipeline()
	results := make([]func() caller.Caller, len(keys))
	for i, key := range keys {
		results[i] = s.Sessions.Read(ctx, pipe, key)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, fmt.Errorf("read sessions: %w", err)
	}
	sessions := make([]*session, len(keys))
	for i, result := range results {
		if who := result(); who.Role != "" {
			sessions[i] = parseSession(who)
		}
	}
	return sessions, nil
}

// findSessions returns the sessions of those parties who are logged in.
func (s *Service) findSessions(ctx context.Context, parties []party) (map[party]*session, error) {
	found := make(map[party]*session, len(parties))
	for batch := range slices.Chunk(parties, 4*batchSize) {
		wanted := make(map[party]bool, len(batch))
		ids := make([]int64, len(batch))
		for i, p := range batch {
			wanted[p], ids[i] = true, p.id
		}
		listed, err := s.Sessions.Find(ctx, s.DB, ids)
		if err != nil {
			return nil, err
		}
		var keys []string
		for _, who := range listed {
			if wanted[partyOf(who)] {
				keys = append(keys, who.SessionKey)
			}
		}
		sessions, err := s.readSessions(ctx, keys)
		if err != nil {
			return nil, err
		}
		for _, session := range sessions {
			if session != nil {
				found[partyOf(session.Caller)] = session
			}
		}
	}
	return found, nil
}
