-- The title screen's way to the lobby, which the window opens for as long as this has the tag.
kind { name = "battle:box_office", uses = { "list_menu" }, tags = { "wants_lobby" } }
