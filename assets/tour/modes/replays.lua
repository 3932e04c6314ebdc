-- The way to the list of recorded games, which the window opens for as long as this has the tag.
kind { name = "battle:replays", tags = { "troupe:replays" } }

function on.command() require("tour.ui").leave() end
