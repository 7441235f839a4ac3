package pricelist

import "strings"

// shopify recognises Shopify's product export, under its old headers or its new.
//
// Rows with one handle form a product. The first has the product's fields, and
// one with no variant only adds an image.
func shopify(t *table) (dialect, bool) {
	columns := &mapping{
		handle:        {t.find("Handle", "URL handle")},
		productName:   {t.find("Title")},
		description:   {t.find("Body (HTML)", "Description")},
		categories:    {t.find("Type"), t.find("Product category")},
		productStatus: {t.find("Published", "Published on online store", "Status")},
		pic:           {t.find("Image Src", "Product image URL")},
		specName:      {t.find("Option1 Value"), t.find("Option2 Value"), t.find("Option3 Value")},
		sku:           {t.find("Variant SKU", "SKU")},
		realPrice:     {t.find("Variant Price", "Price")},
		disablePrice:  {t.find("Variant Compare At Price", "Compare-at price")},
		stock:         {t.find("Variant Inventory Qty", "Inventory quantity")},
		weightRange:   {t.find("Variant Grams", "Weight value (grams)")},
	}
	if columns[handle][0] < 0 || t.find("Option1 Value", "Variant Price", "Variant SKU", "URL handle") < 0 {
		return dialect{}, false
	}
	var (
		body, category      = columns[description][0], columns[categories][1]
		published, status   = columns[productStatus][0], t.find("Status")
		option, grams, held = columns[specName][0], columns[weightRange][0], columns[stock][0]
		tracker             = t.find("Variant Inventory Tracker", "Inventory tracker")
		policy              = t.find("Variant Inventory Policy", "Continue selling when out of stock")
	)
	toDraft := func(line Line, fill func(Line) *draft) *draft {
		isVariant := line.Cell(option) != ""
		if strings.EqualFold(line.Cell(option), "Default Title") {
			line.Set(option, "")
		}
		line.Set(body, stripHTML(line.Cell(body)))
		line.Set(category, strings.ReplaceAll(line.Cell(category), ">", "\n"))
		if state := strings.ToLower(line.Cell(status)); state != "" && state != "active" {
			line.Set(published, "false")
		}
		if weight := line.Cell(grams); strings.Trim(weight, "0.") == "" {
			line.Set(grams, "")
		} else {
			line.Set(grams, strings.TrimSuffix(weight, ".0")+" g")
		}
		isVariant = isVariant || line.Cell(held) != ""
		if tracker >= 0 && line.Cell(tracker) == "" || strings.EqualFold(line.Cell(policy), "continue") {
			line.Set(held, uncounted)
		}

		d := fill(line)
		if !isVariant && d.cells[realPrice] == "" && d.cells[sku] == "" {
			d.keepOnly(true)
		}
		return d
	}
	return dialect{name: "shopify", columns: columns, joiner: " / ", draft: toDraft}, true
}
