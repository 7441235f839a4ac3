package pricelist_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const wooHeader = "ID,Type,SKU,Name,Published,In stock?,Stock,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s)\n"

func TestWooCommercesEarlierBatchesMayBeShort(t *testing.T) {
	t.Parallel()
	const rows = "\n1,simple,RICE,Rice,1,8,,2.00,0\n2,simple,TEA,Tea,1,5,,3.00,0,Origin,Assam\n"
	for _, last := range []string{"Position", "Tags"} {
		header := "ID,Type,SKU,Name,Published,Stock,Sale price,Regular price," + last + ",Attribute 1 name,Attribute 1 value(s)"
		s := newShop(t, "EUR")
		s.load(header + rows)
		s.requireShelf("Rice 2.00 #RICE x8", "Tea 3.00 #TEA x5")
		for _, lostCell := range []string{"3,simple,OAT,Oats,1,,4.00,0,Origin,Fife", "3,simple,OAT,Oats,1,,4.00,0"} {
			require.Equal(t, []string{"4 ragged_row"}, codes(&s.plan(header+rows+lostCell, skipping).Errors))
		}
	}
}

func TestVariationsShareTheirParentsStock(t *testing.T) {
	t.Parallel()
	s := newShop(t, "EUR")
	plan := s.load(wooHeader + `11,variation,,,1,1,parent,6,,id:10,Jar,Plain
10,variable,HONEY,Honey,1,1,3.000,,,,Jar,
12,variation,,,1,1,,8,,HONEY,Jar,Gift
13,variation,,,1,1,9,9,,HONEY,Jar,Own
14,variation,,,0,1,parent,9,,HONEY,Jar,Off
20,variable,JAM,Jam,1,0,'-2,,,,Jar,
21,variation,,,1,0,parent,4,,JAM,Jar,Fig
30,variable,TEA,Tea,1,1,,,,,Tin,
31,variation,,,1,1,,4,,TEA,Tin,Any
32,variation,,,1,1,parent,4,,TEA,Tin,Unknown
`)
	s.requireShelf("Honey [Plain] 6.00 x2", "Honey [Gift] 8.00 x1", "Honey [Own] 9.00 x9", "Honey [Off] 9.00 x0 off",
		"Jam [Fig] 4.00 x0", "Tea [Any] 4.00", "Tea [Unknown] 4.00 x0")
	require.Equal(t, []string{"3 shared_stock", "11 parent_stock_unknown"}, codes(&plan.Warnings))
	require.Contains(t, messages(&plan.Warnings)[0], "as 2 + 1")

	s.load("ID,Type,Name,In stock?,Regular price\n40,simple,Salt,0,1\n")
	require.Contains(t, s.shelf(), "Salt 1.00 x0")
}

func TestAWooCommerceProductOutlastsItsSKU(t *testing.T) {
	t.Parallel()
	s := newShop(t, "EUR")
	for _, step := range []struct{ sku, name string }{{"", "Walnuts"}, {"NUT-1", "Nuts"}, {"NUT-2", "Nuts"}, {"", "Nuts"}} {
		parent := "id:20"
		if step.sku != "" {
			parent = "P" + step.sku
		}
		s.load(wooHeader + "13,simple," + step.sku + "," + step.name + ",1,1,,3.50,,,,\n" +
			"20,variable," + strings.TrimPrefix(parent, "id:20") + ",Oil,1,1,,,,,,\n21,variation,,,1,1,,6,," + parent + ",Size,1 l\n")
		require.Len(t, s.shelf(), 2, step)
		require.Equal(t, step.sku, s.product(step.name).Specs[0].SKU)
	}
	s.load(wooHeader + "14,simple,,Nuts,1,1,,9,,,,\n")
	require.Len(t, s.products, 3, "another id is another product")
}

func TestWooCommercesEscapesAreUndone(t *testing.T) {
	t.Parallel()
	const file = wooHeader + "10,variable,OIL,Oil &amp; salt&notes,1,1,,,Oils &amp; dips > 1 &gt; 0,,Size,\n" +
		`11,variation,,,1,1,,6,,OIL,Size,"0\,5 l"`
	s := newShop(t, "EUR")
	s.load(file)
	s.requireShelf("Oil & salt&notes [0,5 l] 6.00")
	require.Equal(t, []string{"Oils & dips", "1 > 0"}, s.products[0].Categories)

	spec := s.products[0].Specs[0]
	spec.Name, spec.Options = `0\,5 l`, `0\,5 l`
	require.Zero(t, s.load(file).Created, "a spec that was stored with its escapes is the same one")
}

func TestADraftSellsOnceItIsPublished(t *testing.T) {
	t.Parallel()
	s := newShop(t, "EUR")
	s.load(wooHeader + "10,variable,TEA,Tea,-1,1,,,,,,\n11,variation,,,-1,1,,6,,TEA,Size,S\n" +
		"20,variable,JAM,Jam,1,1,,,,,,\n21,variation,,,-1,1,,4,,JAM,Size,S\n")
	s.requireShelf("Tea [S] 6.00 off", "Jam [S] 4.00 off")
	s.product("Tea").OnSale = true
	s.requireShelf("Tea [S] 6.00", "Jam [S] 4.00 off")
}

const honeyRows = `
10,variable,MIEL,Miel,1,1,,,,Épicerie,,Pot,"250 g, 500 g"
11,variation,,Miel - 250 g,1,1,4,,"6,00",,MIEL,Pot,250 g
12,variation,,Miel - 500 g,1,1,2,"9,00","11,00",,MIEL,Pot,500 g
13,simple,,Cire,-1,1,1,,"3,00",,,,
`

var honeyShelf = []string{"Miel [250 g] 6.00 x4", "Miel [500 g] 9.00 was 11.00 x2", "Cire 3.00 x1 off"}

func TestATranslatedExportOfSomeColumnsIsReadOrAskedAbout(t *testing.T) {
	t.Parallel()
	for _, header := range []string{
		"ID,Type,UGS,Nom,Publié,En stock ?,Stock,Tarif promo,Tarif régulier,Catégories,Parent,Nom de l’attribut 1,Valeur(s) de l’attribut 1",
		"ID,Тип,Артикул,Имя,Опубликован,В наличии?,Запасы,Акционная цена,Базовая цена,Категории,Родительский,Имя атрибута 1,Значения атрибутов 1",
	} {
		s := newShop(t, "EUR")
		s.load(header + honeyRows)
		s.requireShelf(honeyShelf...)
	}

	reordered := newShop(t, "EUR")
	reordered.load("Valeur(s) de l’attribut 1,Nom de l’attribut 1,Parent,Tarif régulier,Nom,UGS,Type\n,Pot,,,Miel,M,variable\n1 kg,Pot,M,6,,,variation\n")
	reordered.requireShelf("Miel [1 kg] 6.00")

	const finnish = "ID,Tyyppi,Tunnus,Nimi,Julkaistu,Varastossa?,Varasto,Alehinta,Hinta,Osastot,Isäntä,Ominaisuus 1 nimi,Ominaisuus 1 arvo(t)" + honeyRows
	s := newShop(t, "EUR")
	rules := []string{"city_product_name=Nimi", "real_price=Alehinta+Hinta", "sku=Tunnus", "stock=Varasto"}
	asked := strings.Join(s.refuse(finnish, options{Map: rules, SkipInvalid: true}), "\n")
	require.Contains(t, asked, `product_status could come from "Julkaistu"`)
	require.Contains(t, asked, `handle could come from "Isäntä"`)
	s.load(finnish, options{Map: append(rules, "product_status=Julkaistu", "handle=Isäntä")})
	s.requireShelf(honeyShelf[0], "Miel [500 g] 9.00 x2", honeyShelf[2])
}

func TestAFullExportIsReadInAnyLanguage(t *testing.T) {
	t.Parallel()
	const file = `α,β,γ,GTIN,δ,ε,ζ,η,θ,ι,κ,λ,μ,ν,ξ,ο,π,ρ,σ,τ (kg),υ (cm),φ (cm),χ (cm),ψ,ω,ά,έ,ή,ί,ό,ύ,ώ,ϊ,ϋ,ΐ,ΰ,ϐ,ϑ,ϒ,ϕ,λήψη 1 α,λήψη 1 URL,ιδ 1 α,ιδ 1 β,ιδ 1 γ,ιδ 1 δ,μετα: x1
10,variable,MIEL,,Miel,1,0,visible,,,,,taxable,,1,,,0,0,,,,,1,,,,Épicerie,,,,,,,,,,,,0
11,variation,,,Miel - a,1,0,visible,,,,2020-01-01,taxable,parent,1,4,,0,0,,,,,0,,1,6,,,,,,,MIEL,,,,,,1,,,Pot,250 g,,1
12,variation,,,Miel - b,1,0,visible,,,,,taxable,parent,1,2,,0,0,,,,,0,,9,11,,,,,,,MIEL,,,,,,2,,,Pot,500 g,,1,
13,simple,,,Cire,'-1,0,hidden,,,,,none,,1,1,,0,0,,,,,1,,,3,,,,,,,,,,,,,0,,,,,,,x
`
	s := newShop(t, "EUR")
	s.load(file)
	s.requireShelf(honeyShelf...)
}

func TestAnotherSystemsSimpleProductsAreNotWooCommerces(t *testing.T) {
	t.Parallel()
	list, _, err := newShop(t, "EUR").try("sku,product_type,name,price,qty\nA,simple,Tea,2,\n")
	require.NoError(t, err)
	require.Equal(t, "plain", list.Format)
}
