package pricelist_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const shopifyRows = `
tea,Green tea,"<p>Loose &amp; fresh</p><style>p{}</style><p>From Hangzhou</p>",Drinks,true,100 g,Tin,'0017,100,shopify,4,5.00,6.00,https://img.example/1.jpg
tea,,,,,500 g,Bag,0017,0,,0,20.00,,https://img.example/2.jpg
tea,,,,,,,,,,,,,https://img.example/3.jpg
tea-2,Green tea,,,false,Default Title,,,,shopify,-2,7.00,,
`

const (
	oldShopify = "Handle,Title,Body (HTML),Type,Published,Option1 Value,Option2 Value,Variant SKU,Variant Grams," +
		"Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src" + shopifyRows
	newShopify = "URL handle,Title,Description,Type,Published on online store,Option1 value,Option2 value,SKU,Weight value (grams)," +
		"Inventory tracker,Inventory quantity,Price,Compare-at price,Product image URL" + shopifyRows
)

func TestShopifyExportsNeedNoFlags(t *testing.T) {
	t.Parallel()
	for _, file := range []string{oldShopify, newShopify} {
		s := newShop(t, "USD")
		s.load(file)
		want := []string{"Green tea [100 g / Tin] 5.00 was 6.00 #0017 x4", "Green tea [500 g / Bag] 20.00 #0017", "Green tea 7.00 x0 off"}
		s.requireShelf(want...)
		require.Len(t, s.products, 2)
		tea := s.products[0]
		require.Equal(t, "Loose & fresh\nFrom Hangzhou", tea.Description)
		require.Equal(t, []string{"Drinks"}, tea.Categories)
		require.Equal(t, []string{"https://img.example/1.jpg", "https://img.example/2.jpg", "https://img.example/3.jpg"}, tea.Pics)
		require.Equal(t, tea.Pics[0], tea.Icon)
		require.Equal(t, "100 g", tea.Specs[0].WeightRange)

		tea.Name, tea.Specs[0].Name, tea.Specs[1].Name = "Renamed", "one", "two"
		require.Zero(t, s.load(file).Created, "the handle and options outlast a renaming")
		s.requireShelf(want...)
	}
}

const wooCommerce = `ID,Type,SKU,Name,Published,In stock?,Stock,Date sale price starts,Date sale price ends,Sale price,Regular price,Categories,Parent,Attribute 1 value(s)
11,variation,,Jam - Fig,1,1,3,,,.5,2,,id:10,Fig
10,variable,jam,Jam,1,1,,,,,,"Food > Spreads, Salt\, sugar",,"Fig, Plum"
12,variation,jam-plum,Jam - Plum,0,0,,,,,3,,jam,Plum
13,"simple, virtual",,Card,'-1,1,,,,,10,,,Red
14,simple,a,Ended,1,1,,,2030-06-14,1,4,,,
15,simple,b,Running,1,1,,2030-06-01 0:00:00,2030-06-15,1,4,,,
16,simple,c,Coming,1,1,,2030-06-16,,1,4,,,
17,external,d,Elsewhere,1,1,,,,,9,,,
`

func TestWooCommerceExportsNeedNoFlags(t *testing.T) {
	t.Parallel()
	s := newShop(t, "USD")
	plan := s.load(wooCommerce)
	s.requireShelf("Jam [Fig] 0.50 was 2.00 x3", "Jam [Plum] 3.00 #jam-plum x0 off", "Card 10.00 off",
		"Ended 4.00 #a", "Running 1.00 was 4.00 #b", "Coming 4.00 #c")
	require.Equal(t, []string{"Food", "Spreads", "Salt, sugar"}, s.product("Jam").Categories)
	require.Equal(t, []string{
		"row 7, column Date sale price ends: the sale price is imported, but not its end; import again after 2030-06-15",
		"row 8, column Date sale price starts: the sale has not begun, so the regular price is imported; schedule the sale here",
		`row 9, column Type: a product of type "external" has no counterpart here, and is skipped`,
	}, messages(&plan.Warnings))

	require.Contains(t, s.refuse(wooCommerce + "18,variation,,Orphan,1,1,,,,,3,,id:99,Lime\n")[0], "row 10")
}
