package estimate

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// binWidth is in natural logarithms, so each bin is 2% wider than the one before.
const binWidth = 0.02

// histogram counts positive values by their logarithm. Its bins are in order,
// and none is empty.
type histogram []bin

type bin struct{ index, count int64 }

func (h histogram) with(value float64) histogram {
	return h.plus(bin{index: int64(math.Round(math.Log(value) / binWidth)), count: 1})
}

func (h histogram) plus(bins ...bin) histogram {
	for _, b := range bins {
		at, found := slices.BinarySearchFunc(h, b.index, func(b bin, index int64) int { return cmp.Compare(b.index, index) })
		if found {
			h[at].count += b.count
		} else {
			h = slices.Insert(h, at, b)
		}
	}
	return h
}

func (h histogram) count() (total int64) {
	for _, b := range h {
		total += b.count
	}
	return total
}

// centre returns the logarithm of a typical value. The prior, also a logarithm,
// counts as weight more values.
//
// This is Huber's estimate: a mean in which no value pulls harder than one at
// the distance maxPull, so that an absurd value counts as a merely unusual one.
func (h histogram) centre(prior, weight, maxPull float64) float64 {
	if len(h) == 0 {
		return prior
	}
	low, high := min(prior, float64(h[0].index)*binWidth), max(prior, float64(h[len(h)-1].index)*binWidth)
	for high-low > binWidth/50 {
		middle := (low + high) / 2
		pull := weight * clamp(prior-middle, maxPull)
		for _, b := range h {
			pull += float64(b.count) * clamp(float64(b.index)*binWidth-middle, maxPull)
		}
		if pull > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// clamp keeps a value within ±limit. The built-in min and max take several times
// as long on floats, for the sake of NaN, and this is a quote's inner loop.
func clamp(value, limit float64) float64 {
	if math.Abs(value) > limit {
		return math.Copysign(limit, value)
	}
	return value
}

// appendTo writes the number of bins, then each one's index and count, as varints.
func (h histogram) appendTo(data []byte) []byte {
	data = binary.AppendVarint(data, int64(len(h)))
	for _, b := range h {
		data = binary.AppendVarint(binary.AppendVarint(data, b.index), b.count)
	}
	return data
}

var errDamaged = errors.New("a stored tally of past trips is damaged")

// readHistogram undoes appendTo, and returns the data that follows.
func readHistogram(data []byte) (h histogram, rest []byte, err error) {
	next := func() int64 {
		value, size := binary.Varint(data)
		if size <= 0 {
			err = errDamaged
			return 0
		}
		data = data[size:]
		return value
	}
	bins := next()
	if bins < 0 || bins > int64(len(data)) {
		return nil, nil, errDamaged
	}
	h = make(histogram, bins)
	for i := range h {
		h[i] = bin{index: next(), count: next()}
	}
	return h, data, err
}
