-- A call that fails returns this marker and a message.
local failed = ...
local error, coroutine = error, coroutine

local function raising(call)
	return function(...)
		local first, second, third = call(...)
		if second == nil then
			return first
		elseif first == failed then
			error(second, 2)
		elseif third == nil then
			return first, second
		end
		return first, second, third
	end
end

local function awaiting(resume)
	return function(search, steps)
		while true do
			local path, status = resume(search, steps)
			if path == failed then
				error(status, 2)
			elseif status ~= "budget_spent" then
				return path, status
			elseif coroutine.isyieldable() then
				coroutine.yield()
			end
		end
	end
end

return raising, awaiting
