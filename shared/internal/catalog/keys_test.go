package catalog_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/catalog"
	. "github.com/kerb/kerb/shared/internal/catalog/catalogtest"
)

func TestRedisHoldsTheDocumentedKeys(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	s.Furnish(s.AddCity())

	require.Equal(t, "2", s.Dump()["version:city"])
	require.Equal(t, []string{`1 {"city_id":1,"city_name":"上海"}`}, s.Members("city"))
	require.Equal(t, map[string]string{"city:conf": "2", "pickup": "2", "hp:tile": "3", "hp:banner": "2", "product": "2"}, s.Hash("version:city_id:1"))
	require.Equal(t, map[string]string{"order_pay_disable_time": "30", "order_time_line": "22:00", "notice": "你好"}, s.Hash("conf:city_id:1"))
	require.Equal(t, []string{`480 {"begin_time":"08:00","end_time":"10:00"}`, `960 {"begin_time":"16:00","end_time":"18:00"}`}, s.Members("pickup:city_id:1"))
	require.Equal(t, map[string]string{
		"city_product_name": "白萝卜", "show_price": "6.72", "disable_price": "7.50", "advise_price": "8.00",
		"pic": "https://example.com/1.png", "icon": "https://example.com/i.png",
	}, s.Hash("city_product_id:1"))
	require.Equal(t, map[string]string{
		"city_product_name": "白萝卜", "pic": `["https://example.com/1.png","https://example.com/2.png"]`,
		"long_pic": "https://example.com/l.png", "product_status": "1",
		"spec1:id": "1", "spec1:num_range": "1~1个", "spec1:weight_range": "300~500克", "spec1:real_price": "6.72", "spec1:avg_price": "6元/500克", "spec1:spec_name": "小份",
		"spec2:id": "2", "spec2:num_range": "", "spec2:weight_range": "", "spec2:real_price": "12.00", "spec2:avg_price": "", "spec2:spec_name": "大份",
	}, s.Hash("detail:city_product_id:1"))
	require.Equal(t, map[string]string{
		"city_product_id": "1", "city_product_name": "白萝卜", "num_range": "1~1个", "weight_range": "300~500克", "real_price": "6.72",
		"disable_price": "7.50", "spec_name": "小份", "avg_price": "6元/500克", "product_status": "1", "available": "1",
	}, s.Hash("spec_id:1"))
	require.Equal(t, []string{`1 {"tile_id":1,"tile_icon":"","tile_name":"蔬菜","tile_type":2,"tile_url":"","city_product_id":null}`}, s.Members("hp:tile:city_id:1"))
	require.Equal(t, []string{
		`1 {"city_product_id":1,"city_product_name":"白萝卜","show_price":"6.72","disable_price":"7.50","icon":"https://example.com/i.png"}`,
	}, s.Members("tile_id:1:tile_type:2"))
	require.Equal(t, []string{`1 {"banner_id":1,"image":"https://example.com/b.png","url":"","city_product_id":1}`}, s.Members("hp:banner:city_id:1"))
}

func TestDeletingACityLeavesNoKeyOfIt(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	cityID := s.AddCity()
	p, tileID := s.Furnish(cityID)
	s.AddSale(p.Specs[0].ID, "1", time.Hour, 2*time.Hour)

	s.Staff.Delete(Path("/cities/%d", cityID)).Expect(http.StatusNoContent)

	require.ElementsMatch(t, []string{"version:city", "catalog:reply:cities", "catalog:reply:city-version"}, s.Env.RedisServer.Keys(t, "[^{]*"))
	for _, gone := range []string{Path("/cities/%d/home", cityID), Path("/products/%d", p.ID), Path("/tiles/%d/products", tileID)} {
		s.Staff.Get(gone).ExpectProblem(http.StatusNotFound, "not_found")
	}
	s.Staff.Delete(Path("/cities/%d", cityID)).ExpectProblem(http.StatusNotFound, "not_found")
	s.Wait(3 * time.Hour)
	s.RunSchedule()
}

func TestChangingATilesTypeMovesItsList(t *testing.T) {
	t.Parallel()
	s := NewShop(t)
	_, tileID := s.Furnish(s.AddCity())
	listed := s.Members("tile_id:1:tile_type:2")

	OK[catalog.Tile](s.Staff.Patch(Path("/tiles/%d", tileID), Object{"tile_type": 1}))

	require.Equal(t, listed, s.Members("tile_id:1:tile_type:1"))
	require.Empty(t, s.Members("tile_id:1:tile_type:2"))
}
