# A game's build that bakes its levels with an installed Brickyard.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES NONE)

find_package(Brickyard REQUIRED)
brickyard_add_levels(levels ALL LEVELS ../house/house.level.json ../cottage/cottage.level.json)
