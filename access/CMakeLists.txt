dovetail_room(access ${sodium_LIBRARY})
