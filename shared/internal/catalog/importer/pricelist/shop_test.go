package pricelist_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist/xlsx"
	"github.com/kerb/kerb/shared/internal/platform/money"
)

func TestMain(m *testing.M) {
	// Every run tries the same cases, unless the command line says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

type options = pricelist.Options

// shop is a city's catalog in memory: it does with a plan what the catalog does in MySQL.
type shop struct {
	t        require.TestingT
	currency money.Currency
	products []*pricelist.Product
	lastID   int64
}

func newShop(t require.TestingT, currency money.Currency) *shop {
	return &shop{t: t, currency: currency}
}

func (s *shop) try(file string, given ...options) (*pricelist.List, *pricelist.Plan, error) {
	o := append(given, options{})[0]
	o.Currency, o.Workbooks, o.Now = s.currency, xlsx.Workbooks{}, time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)
	list, err := pricelist.Read([]byte(file), o)
	if err != nil {
		return nil, nil, err
	}
	plan, err := list.Plan(pricelist.Catalog{
		MaxProducts: 5000,
		Each: func(visit func(*pricelist.Product)) error {
			for _, p := range s.products {
				visit(clone(p))
			}
			return nil
		},
		Check: func(*pricelist.Product) *pricelist.Refusal { return nil },
	})
	return list, plan, err
}

func (s *shop) plan(file string, o ...options) *pricelist.Plan {
	_, plan, err := s.try(file, o...)
	require.NoError(s.t, err)
	return plan
}

// load imports a file that must be accepted, and checks that importing it again would change nothing.
func (s *shop) load(file string, o ...options) *pricelist.Plan {
	plan := s.plan(file, o...)
	require.Empty(s.t, plan.Errors.ByRow())
	s.store(plan.Save...)
	for _, p := range s.products {
		for _, spec := range p.Specs {
			spec.OnSale = spec.OnSale && !slices.Contains(plan.TakeOff, p.ID)
		}
	}
	s.requireNoChange(file, o...)
	return plan
}

func (s *shop) requireNoChange(file string, o ...options) {
	again := s.plan(file, o...)
	require.Empty(s.t, again.Errors.ByRow())
	changes, _ := again.List()
	require.Empty(s.t, changes)
	require.Empty(s.t, again.Save)
}

// refuse returns the errors for a file that must be refused.
func (s *shop) refuse(file string, o ...options) []string {
	plan := s.plan(file, o...)
	require.NotZero(s.t, plan.Errors.Count, "accepted %.200q", file)
	return messages(&plan.Errors)
}

func messages(notes *pricelist.Notes) []string {
	var lines []string
	for _, note := range notes.ByRow() {
		lines = append(lines, note.Error())
	}
	return lines
}

func (s *shop) store(products ...*pricelist.Product) {
	for _, p := range products {
		p = clone(p)
		if p.ID == 0 {
			s.lastID++
			p.ID = s.lastID
			s.products = append(s.products, p)
		}
		s.products[slices.IndexFunc(s.products, func(old *pricelist.Product) bool { return old.ID == p.ID })] = p
		for _, spec := range p.Specs {
			if spec.ID == 0 {
				s.lastID++
				spec.ID = s.lastID
			}
		}
	}
}

func clone(p *pricelist.Product) *pricelist.Product {
	twin := *p
	twin.Specs = nil
	for _, spec := range p.Specs {
		twin.Specs = append(twin.Specs, new(*spec))
	}
	return &twin
}

func (s *shop) export(format string) string {
	var file bytes.Buffer
	w, err := pricelist.NewCSVWriter(&file, s.currency)
	if format == "xlsx" {
		file = bytes.Buffer{}
		w, err = pricelist.NewXLSXWriter(&file, s.currency, xlsx.Workbooks{})
	}
	require.NoError(s.t, err)
	for _, p := range s.products {
		require.NoError(s.t, w.Write(p))
	}
	require.NoError(s.t, w.Close())
	return file.String()
}

// shelf describes each spec in a line, such as "Apple [1 kg] 2.50 was 3.00 #A1 x12 off".
func (s *shop) shelf() []string {
	var lines []string
	for _, p := range s.products {
		for _, spec := range p.Specs {
			words := []string{p.Name}
			if spec.Name != "" {
				words = append(words, "["+spec.Name+"]")
			}
			words = append(words, s.currency.Format(spec.Price))
			if spec.DisablePrice != nil {
				words = append(words, "was", s.currency.Format(*spec.DisablePrice))
			}
			if spec.SKU != "" {
				words = append(words, "#"+spec.SKU)
			}
			if spec.Stock != nil {
				words = append(words, fmt.Sprint("x", *spec.Stock))
			}
			if !spec.OnSale || !p.OnSale {
				words = append(words, "off")
			}
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

func (s *shop) requireShelf(want ...string) { require.Equal(s.t, want, s.shelf()) }

func (s *shop) product(name string) *pricelist.Product {
	i := slices.IndexFunc(s.products, func(p *pricelist.Product) bool { return p.Name == name })
	require.GreaterOrEqual(s.t, i, 0, "no product %q", name)
	return s.products[i]
}
