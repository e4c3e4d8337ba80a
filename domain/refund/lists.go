package refund

import "slices"

func find[T any](items []T, match func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i], true
	}
	return item, false
}

// those copies the items that match.
func those[T any](items []T, match func(T) bool) (kept []T) {
	for _, item := range items {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// first copies the items with those that match in front, and otherwise in their order.
func first[T any](items []T, match func(T) bool) []T {
	return append(those(items, match), those(items, func(item T) bool { return !match(item) })...)
}

// grouped gathers the items that share a key, in the order in which each key first comes.
func grouped[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	at := map[K]int{}
	for _, item := range items {
		i, seen := at[key(item)]
		if !seen {
			i = len(groups)
			at[key(item)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// behind reports whether a comes before b in a list of statuses.
func behind[S comparable](order []S, a, b S) bool {
	return slices.Index(order, a) < slices.Index(order, b)
}

// union lists fresh, each reconciled with its old self, and then what only old has.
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
