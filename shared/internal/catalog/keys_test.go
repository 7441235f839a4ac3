package catalog

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// furnish gives a city one of everything, and returns its product and tile.
func (s *shop) furnish(cityID int64) (Product, int64) {
	s.t.Helper()
	s.staff.Put(path("/cities/%d/config", cityID), object{"order_pay_disable_time": "30", "order_time_line": "22:00", "notice": "你好"}).Expect(http.StatusOK)
	s.staff.Put(path("/cities/%d/pickup-slots", cityID), object{"items": []object{
		{"begin_time": "16:00", "end_time": "18:00"}, {"begin_time": "8:00", "end_time": "10:00", "capacity": 2},
	}}).Expect(http.StatusOK)
	p := created[Product](s.staff.Post(path("/cities/%d/products", cityID), object{
		"city_product_name": "白萝卜", "advise_price": "8", "categories": []string{"蔬菜"},
		"icon": "https://example.com/i.png", "pic": []string{"https://example.com/1.png", "https://example.com/2.png"}, "long_pic": "https://example.com/l.png",
		"specs": []object{
			{"spec_name": "小份", "real_price": "6.72", "disable_price": "7.5", "avg_price": "6元/500克", "num_range": "1~1个", "weight_range": "300~500克", "stock": 5},
			{"spec_name": "大份", "real_price": "12"},
		},
	}))
	created[Banner](s.staff.Post(path("/cities/%d/banners", cityID), object{"image": "https://example.com/b.png", "city_product_id": p.ID}))
	return p, s.addTile(cityID, p.ID)
}

func TestRedisHoldsTheDocumentedKeys(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.furnish(s.addCity())

	require.Equal(t, "2", s.dump()["version:city"])
	require.Equal(t, []string{`1 {"city_id":1,"city_name":"上海"}`}, s.members("city"))
	require.Equal(t, map[string]string{"city:conf": "2", "pickup": "2", "hp:tile": "3", "hp:banner": "2", "product": "2"}, s.hash("version:city_id:1"))
	require.Equal(t, map[string]string{"order_pay_disable_time": "30", "order_time_line": "22:00", "notice": "你好"}, s.hash("conf:city_id:1"))
	require.Equal(t, []string{`480 {"begin_time":"08:00","end_time":"10:00"}`, `960 {"begin_time":"16:00","end_time":"18:00"}`}, s.members("pickup:city_id:1"))
	require.Equal(t, map[string]string{
		"city_product_name": "白萝卜", "show_price": "6.72", "disable_price": "7.50", "advise_price": "8.00",
		"pic": "https://example.com/1.png", "icon": "https://example.com/i.png",
	}, s.hash("city_product_id:1"))
	require.Equal(t, map[string]string{
		"city_product_name": "白萝卜", "pic": `["https://example.com/1.png","https://example.com/2.png"]`,
		"long_pic": "https://example.com/l.png", "product_status": "1",
		"spec1:id": "1", "spec1:num_range": "1~1个", "spec1:weight_range": "300~500克", "spec1:real_price": "6.72", "spec1:avg_price": "6元/500克", "spec1:spec_name": "小份",
		"spec2:id": "2", "spec2:num_range": "", "spec2:weight_range": "", "spec2:real_price": "12.00", "spec2:avg_price": "", "spec2:spec_name": "大份",
	}, s.hash("detail:city_product_id:1"))
	require.Equal(t, map[string]string{
		"city_product_id": "1", "city_product_name": "白萝卜", "num_range": "1~1个", "weight_range": "300~500克", "real_price": "6.72",
		"disable_price": "7.50", "spec_name": "小份", "avg_price": "6元/500克", "product_status": "1", "available": "1",
	}, s.hash("spec_id:1"))
	require.Equal(t, []string{`1 {"tile_id":1,"tile_icon":"","tile_name":"蔬菜","tile_type":2,"tile_url":"","city_product_id":null}`}, s.members("hp:tile:city_id:1"))
	require.Equal(t, []string{
		`1 {"city_product_id":1,"city_product_name":"白萝卜","show_price":"6.72","disable_price":"7.50","icon":"https://example.com/i.png"}`,
	}, s.members("tile_id:1:tile_type:2"))
	require.Equal(t, []string{`1 {"banner_id":1,"image":"https://example.com/b.png","url":"","city_product_id":1}`}, s.members("hp:banner:city_id:1"))
}

func TestDeletingACityLeavesNoKeyOfIt(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cityID := s.addCity()
	p, tileID := s.furnish(cityID)
	s.addSale(p.Specs[0].ID, "1", time.Hour, 2*time.Hour)

	s.staff.Delete(path("/cities/%d", cityID)).Expect(http.StatusNoContent)

	require.ElementsMatch(t, []string{cityVersionKey, cityListReplyKey, cityVersionReplyKey}, s.env.RedisServer.Keys(t, "[^{]*"))
	for _, gone := range []string{path("/cities/%d/home", cityID), path("/products/%d", p.ID), path("/tiles/%d/products", tileID)} {
		s.staff.Get(gone).ExpectProblem(http.StatusNotFound, "not_found")
	}
	s.staff.Delete(path("/cities/%d", cityID)).ExpectProblem(http.StatusNotFound, "not_found")
	s.wait(3 * time.Hour)
	s.refresh()
}

func TestChangingATilesTypeMovesItsList(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	_, tileID := s.furnish(s.addCity())
	listed := s.members("tile_id:1:tile_type:2")

	ok[Tile](s.staff.Patch(path("/tiles/%d", tileID), object{"tile_type": 1}))

	require.Equal(t, listed, s.members("tile_id:1:tile_type:1"))
	require.Empty(t, s.members("tile_id:1:tile_type:2"))
}
