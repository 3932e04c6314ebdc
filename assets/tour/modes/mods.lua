-- The way to the list of mods, which the window opens for as long as this has the tag.
kind { name = "battle:mods", tags = { "troupe:mods" } }

function on.command() require("tour.ui").leave() end
