package pricelist_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/unicode/norm"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/platform/tabular"
)

const clean = "name,spec,price,sku,stock\nCrème fraîche,200 g,6.72,0017,12\nHam,whole,1299.00,17,1500\n"

var cleanShelf = []string{"Crème fraîche [200 g] 6.72 #0017 x12", "Ham [whole] 1299.00 #17 x1500"}

func encode(t testing.TB, text, name string) string {
	encoding, err := htmlindex.Get(name)
	require.NoError(t, err)
	encoded, err := encoding.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func gzipped(t testing.TB, text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.String()
}

func TestEveryUsualSavingGivesOneCatalog(t *testing.T) {
	t.Parallel()
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, file := range map[string]string{
		"clean":                     clean,
		"byte order mark":           "\ufeff" + clean,
		"UTF-16":                    encode(t, "\ufeff"+swap(",", "\t", "\n", "\r\n"), "utf-16le"),
		"UTF-16 big-endian, no BOM": encode(t, clean, "utf-16be"),
		"Windows-1252":              encode(t, swap("6.72", "€6.72"), "windows-1252"),
		"decomposed accents":        norm.NFD.String(clean),
		"gzip":                      gzipped(t, clean),
		"old Mac line ends":         swap("\n", "\r"),
		"no final line end":         strings.TrimSpace(clean),
		"semicolons":                swap(",", ";", "6.72", "6,72 €", "1299.00", "1.299,00", "1500", "1.500"),
		"bars":                      swap(",", "|"),
		"padding":                   swap(",", " ,\u00a0", "me fr", "me\u00a0 fr"),
		"padded quotes":             swap("Ham", ` "Ham" `, "1299.00", `"1,299.00"`, "1500", `"1,500"`),
		"titles":                    "sep=,\nPrices, week 12\nName:,Corner shop\n,,,,\n\n" + clean,
		"empty rows":                swap("\n", "\n\n , ,,,\n"),
		"empty columns":             "," + strings.TrimSuffix(swap("\n", ",,\n,"), ","),
		"totals and a remark":       clean + "Total,,1305.72,,1512\nNote: prices include tax\n",
		"a row of units":            swap("stock\n", "stock\n,,€,,pcs\n"),
		"dashes for nothing":        swap("stock\n", "stock,old price\n", "12\n", "12,-\n", "1500", "1500,—"),
		"header on every page":      swap("Ham", "name,spec,price,sku,stock\nHam"),
		"other headers":             swap("name,spec,price,sku,stock", "PRODUCT NAME,Size,Unit Price (EUR),Item_Code,Qty"),
		"Chinese headers":           swap("name,spec,price,sku,stock", "商品名称,规格,售　价,货号,库存（件）"),
		"numbers from a program":    swap("6.72", "6.7199999999999998", "1299.00", "1.299E+03", ",12\n", ",12.0\n"),
		"guarded codes":             swap("0017", "'0017", ",17,", `,="17",`),
		"full-width digits":         swap("6.72", "６．７２"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShop(t, "EUR")
			s.load(file)
			s.requireShelf(cleanShelf...)
		})
	}
}

func TestLegacyEncodingsAreToldApartOrAskedAbout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		encoding, name string
		detected       bool
	}{
		{"gbk", "白萝卜", true},
		{"gbk", "葱", true},
		{"gbk", "茼蒿", true},
		{"gbk", "维生素C片", true},
		{"gbk", "Café 咖啡豆", true},
		{"windows-1252", "MAÇÃ", true},
		{"windows-1252", "Größe Äpfel", true},
		{"windows-1252", "Müller’s Jalapeños", true},
		{"windows-1252", "Pâté à l’ail 5°", true},
		{"windows-1251", "Молоко свежее", false},
		{"windows-1250", "Masło świeże", false},
		{"macintosh", "Café crème", false},
		{"shift_jis", "りんごジュース", false},
		{"big5", "高麗菜 小白菜 青江菜", false},
		{"euc-kr", "서울우유 신선한 사과 바나나 감자", false},
	} {
		t.Run(c.encoding+" "+c.name, func(t *testing.T) {
			t.Parallel()
			s, file := newShop(t, "USD"), encode(t, "name,price\n"+c.name+",1\n", c.encoding)
			if c.detected {
				s.load(file)
			} else {
				require.Regexp(t, "^line 2 .* --encoding", s.refuse(file)[0])
				s.load(file, options{Encoding: c.encoding})
			}
			s.requireShelf(c.name + " 1.00")
		})
	}
}

func TestCellsKeepTheirQuotesAndRowsTheirNumbers(t *testing.T) {
	t.Parallel()
	const file = "Title\n\nname,price,description\n12\" pizza,9,\"two\r\nlines\"\n\n\"Best\" apples,2,\n\"a \"\"b\"\", c\",3,\n'Nduja,4,\n"
	s := newShop(t, "USD")
	s.load(file)
	s.requireShelf(`12" pizza 9.00`, `"Best" apples 2.00`, `a "b", c 3.00`, "'Nduja 4.00")
	require.Equal(t, "two\nlines", s.products[0].Description)
	require.Equal(t, []string{`row 9, column price: "x" is not a price`}, s.refuse(file+"Pear,x,\n"))
}

func TestRaggedRowsPassOnlyIfThePriceCannotHaveMoved(t *testing.T) {
	t.Parallel()
	s := newShop(t, "USD")
	s.load("name,price,stock,note\nApple,5\nPear,6,1,ripe\n")
	s.load("name,price\nFig,7,\n")
	s.requireShelf("Apple 5.00", "Pear 6.00 x1", "Fig 7.00")

	for _, file := range []string{
		"name,price\nApple,6,72\n",
		"name,price,note\nApple,6,72,\n",
		"name,spec,price,stock\nApple,5,12\n",
		"name,spec,stock,price,note\nHam, smoked,,12,5,\n",
	} {
		require.Regexp(t, `^row 2: the row has \d cells`, s.refuse(file)[0], file)
	}
	require.Contains(t, s.refuse("name,price,\nApple,6,72\n")[0], "split at a comma")
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"":             "empty",
		"name,price\n": "no products below the header",
		"name,price\nTotal,1\nTotal,1\n合计,x,y": "row 4",
		"name,price\n\"Apple,1\nPear,2\n":      "row 2: a cell opens with a quote",
		"name,price\n\"Apple,1\n\"Pear\",2\n":  "row 2: a cell opens with a quote",
		"name,price\nCafé,1\nTh\xe9,2\n":       "line 3",
		"name,price\n,1\n":                     "row 2, column name: the row doesn't say which product",
		"Apple,1.50\nPear,2.00\n":              "--map city_product_name=COLUMN",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":     "old .xls",
		"PK\x03\x04 and no more":               "damaged",
		gzipped(t, clean)[:30]:                 "cut short",
		"%PDF-1.7\n1 0 obj":                    "not CSV, TSV or XLSX",
		"name,price,sku\nTea,1,6.90123E+12\n":  "cut off",
		"name,price,stock\nTea,1,2.5\n":        "neither a whole number",
		"name,price,on_sale\nTea,1,maybe\n":    "neither yes nor no",
	} {
		require.Contains(t, newShop(t, "USD").refuse(file)[0], want, file)
	}
}

func TestErrorsComeTogether(t *testing.T) {
	t.Parallel()
	require.Equal(t, []string{
		`row 2, column price: "n/a" is not a price`,
		`row 2, column stock: "lots" is neither a whole number nor "unlimited"`,
		`row 3, column price: the price is missing, and "Pear" is new, so it needs one`,
		`row 5, column price: "Fig" has real_price "2.00" here but "1.00" in row 4; choose with --duplicates first or ` +
			`--duplicates last, or tell the rows apart with --map spec_name=COLUMN`,
	}, newShop(t, "USD").refuse("name,price,stock\nApple,n/a,lots\nPear,,\nFig,1,\nFig,2,\n"))

	plan := newShop(t, "USD").plan("name,price\n" + strings.Repeat("Apple,x\n", 1500))
	require.Equal(t, 1500, plan.Errors.Count)
	require.Len(t, plan.Errors.ByRow(), pricelist.MaxNotes)
}

func TestAHeaderInDoubtIsAskedAbout(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]string{
		"name,price,sale price":        `"price", "sale price"; choose with --map real_price=COLUMN`,
		"name,price,price":             `"price", "price (column C)"`,
		"name,Avg Price,cost price":    `"Avg Price", "cost price"`,
		"name,Regular price,stock":     `"Regular price"; choose`,
		"name,Price (wholesale),stock": `"Price (wholesale)"; choose`,
		"name,单价(万元),stock":            "--map real_price=COLUMN",
		"name,price_cents,stock":       "--minor-units",
		"name,Price (GBP),stock":       "another currency",
		"name,cost,stock":              "the price is missing",
	} {
		require.Contains(t, newShop(t, "USD").refuse(header + "\nApple,1,2\n")[0], want, header)
	}
}

func TestMapOverridesTheHeaders(t *testing.T) {
	t.Parallel()
	const file = "Ware,size,origin,A+B,price,stock\nApple,1 kg,Spain,2.50,9,many\n"
	s := newShop(t, "USD")
	o := options{Map: []string{"city_product_name=ware", "spec_name=size+origin", "real_price=A+B", "stock="}}
	s.load(file, o)
	s.requireShelf("Apple [1 kg Spain] 2.50")

	list, _, err := s.try(file, o)
	require.NoError(t, err)
	require.Equal(t, []string{"Ware", "size", "origin", "A+B", "price", "stock"}, list.Columns)
	require.Equal(t, map[string]string{"city_product_name": "Ware", "spec_name": "size+origin", "real_price": "A+B"}, list.Mapping)

	for rule, want := range map[string]string{
		"colour=size":     `no field "colour"`,
		"real_price":      "must be field=column",
		"real_price=cost": `a column "cost" that the file lacks`,
	} {
		require.Contains(t, s.refuse(file, options{Map: []string{"name=Ware", rule}})[0], want)
	}
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	t.Parallel()
	for want, file := range map[string]string{
		"more than 50000 rows":                "name,price\n" + strings.Repeat("a,1\n", pricelist.MaxRows+1),
		"more than 500 columns":               "name,price" + strings.Repeat(",x", tabular.MaxColumns),
		"row 2: a cell has more than 256 KiB": "name,price\n" + strings.Repeat("a", tabular.MaxCellBytes+1) + ",1",
		"more than 32 MiB":                    strings.Repeat(gzipped(t, strings.Repeat("a", 1<<20)), 33),
	} {
		_, _, err := newShop(t, "USD").try(file)
		require.ErrorAs(t, err, new(pricelist.TooLargeError))
		require.ErrorContains(t, err, want)
	}
}
