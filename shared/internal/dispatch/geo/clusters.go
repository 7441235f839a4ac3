package geo

// Clusters splits places into groups that are far apart, such as cities, and
// returns each group's indexes in order. Places within gap metres of one another
// are always in one group, and so may be places a few times as far apart.
func Clusters(places []Point, gap float64) [][]int {
	grid := Grid(gap)
	cells := make([]Cell, len(places))
	const unassigned = -1
	clusterOf := map[Cell]int{}
	for i, place := range places {
		cells[i] = grid.Cell(place)
		clusterOf[cells[i]] = unassigned
	}
	var clusters [][]int
	for i, cell := range cells {
		if clusterOf[cell] == unassigned {
			clusterOf[cell] = len(clusters)
			for queue := []Cell{cell}; len(queue) > 0; queue = queue[1:] {
				for _, neighbour := range grid.Around(grid.Centre(queue[0]), 1.51*gap) {
					if clusterOf[neighbour] == unassigned {
						clusterOf[neighbour] = len(clusters)
						queue = append(queue, neighbour)
					}
				}
			}
			clusters = append(clusters, nil)
		}
		clusters[clusterOf[cell]] = append(clusters[clusterOf[cell]], i)
	}
	return clusters
}
