kind { name = "critic", uses = { "guest" }, vars = { tip = 0 }, on_crash = "stop" }

function on.invite(invite)
  if invite.seat == 13 then return true end
  invite.price = 0
end
