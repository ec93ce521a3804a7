input()
values = list(map(int, input().split()))
place = values.index(max(values)) + 1
print(place, place)
