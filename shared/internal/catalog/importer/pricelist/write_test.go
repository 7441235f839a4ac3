package pricelist_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/platform/money"
)

func awkward(t *testing.T) *shop {
	s := newShop(t, "JOD")
	for _, pair := range [][2]string{{"=1+1", "0017"}, {"+Fresh", "17"}, {"白萝卜", "6901234567892"}, {"'@home", "'x"}} {
		s.store(&pricelist.Product{Name: pair[0], OnSale: true, Specs: []*pricelist.Spec{{Name: "1-2", SKU: pair[1], Price: 1250, OnSale: true}}})
	}
	return s
}

func TestExportedCSVCellsAreInert(t *testing.T) {
	t.Parallel()
	file, marked := strings.CutPrefix(awkward(t).export("csv"), "\ufeff")
	require.True(t, marked)
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	require.NoError(t, err)
	for i, want := range [][]string{
		{"city_product_name", "spec_name", "sku", "real_price"},
		{"'=1+1", "'1-2", "'0017", "1.250"},
		{"'+Fresh", "'1-2", "17", "1.250"},
		{"白萝卜", "'1-2", "'6901234567892", "1.250"},
		{"''@home", "'1-2", "''x", "1.250"},
	} {
		require.Equal(t, want, rows[i][:4])
	}
}

func TestExportedWorkbookCellsAreText(t *testing.T) {
	t.Parallel()
	book, err := excelize.OpenReader(strings.NewReader(awkward(t).export("xlsx")))
	require.NoError(t, err)
	for cell, want := range map[string]string{"A2": "=1+1", "C2": "0017", "D2": "1.250", "A4": "白萝卜"} {
		value, err := book.GetCellValue("Sheet1", cell)
		require.NoError(t, err)
		require.Equal(t, want, value)
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		require.Equal(t, excelize.CellTypeInlineString, kind)
	}
}

func TestAnExportCopiesTheCatalogToAnotherCity(t *testing.T) {
	t.Parallel()
	from := awkward(t)
	twin := &pricelist.Spec{Price: 5, OnSale: true}
	from.store(&pricelist.Product{Name: "Twin", Specs: []*pricelist.Spec{twin, twin}}, &pricelist.Product{Name: "Twin", Specs: []*pricelist.Spec{twin}})
	for _, format := range []string{"csv", "xlsx"} {
		to := newShop(t, "JOD")
		to.lastID = 1000
		to.load(from.export(format))
		to.requireShelf(from.shelf()...)
		require.Len(t, to.products, len(from.products))
	}
}

func TestImportingAnExportChangesNothing(t *testing.T) {
	t.Parallel()
	text := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
			"a", "Total", "合计", "备注", "price", "0", "17", "1.5E+12", " ", "\n", "\r", "\t", "\u00a0", "\x01", "e\u0301", "😀", "_x0041_",
			`"`, "'", `="`, "=", "-", ",", ";", "|", `\`, "<b>", "/", "https://x",
		}), 0, 4).Draw(t, "pieces"), "")
	})
	price := rapid.Map(rapid.Int64Range(0, 2_000_000), func(n int64) money.Amount { return money.Amount(n) })
	spec := rapid.Custom(func(t *rapid.T) *pricelist.Spec {
		return &pricelist.Spec{
			Name: text.Draw(t, "spec"), SKU: text.Draw(t, "sku"), Unit: text.Draw(t, "unit"), OnSale: rapid.Bool().Draw(t, "on sale"),
			Price: price.Draw(t, "price"), DisablePrice: rapid.Ptr(price, true).Draw(t, "was"),
			Stock: rapid.Ptr(rapid.Int64Range(0, 5000), true).Draw(t, "stock"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		s := newShop(t, rapid.SampledFrom([]money.Currency{"JPY", "USD", "JOD"}).Draw(t, "currency"))
		for range rapid.IntRange(1, 3).Draw(t, "products") {
			s.store(&pricelist.Product{
				Name: text.Draw(t, "name"), Description: text.Draw(t, "description"), OnSale: rapid.Bool().Draw(t, "status"),
				Categories: rapid.SliceOfN(text, 0, 2).Draw(t, "categories"), Pics: rapid.SliceOfN(text, 0, 2).Draw(t, "pics"),
				Specs: rapid.SliceOfN(spec, 0, 2).Draw(t, "specs"),
			})
		}
		s.requireNoChange(s.export(rapid.SampledFrom([]string{"csv", "csv", "xlsx"}).Draw(t, "format")), options{MissingOff: true})
	})
}
