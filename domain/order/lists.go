package order

import "slices"

// filter copies the items that match.
func filter[T any](items []T, match func(T) bool) (kept []T) {
	for _, item := range items {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// matchingFirst copies the items with those that match in front, and otherwise in their order.
func matchingFirst[T any](items []T, match func(T) bool) []T {
	return append(filter(items, match), filter(items, func(item T) bool { return !match(item) })...)
}

// isEarlier reports whether a comes before b in a list of statuses.
func isEarlier[S comparable](order []S, a, b S) bool {
	return slices.Index(order, a) < slices.Index(order, b)
}

// union lists the items of fresh, and then those that only old has. For an item in both, later chooses the version.
func union[T any, ID comparable](old, fresh []T, id func(T) ID, later func(old, fresh T) T) []T {
	out, at := slices.Clone(fresh), make(map[ID]int, len(fresh))
	for i, item := range fresh {
		at[id(item)] = i
	}
	for _, item := range old {
		if i, both := at[id(item)]; both {
			out[i] = later(item, out[i])
		} else {
			out = append(out, item)
		}
	}
	return out
}
