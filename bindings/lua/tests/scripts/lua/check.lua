-- Assertions that say what they found, at the line that made them.
local check = {}

local function shown(value)
	if type(value) ~= "table" then
		return type(value) == "number" and string.format("%.5g", value + 0) or tostring(value)
	end
	local parts = {}
	for key, item in pairs(value) do
		parts[#parts + 1] = tostring(key) .. "=" .. shown(item)
	end
	table.sort(parts)
	return "{" .. table.concat(parts, ", ") .. "}"
end

local function alike(a, b, margin)
	if type(a) == "number" and type(b) == "number" then
		return a == b or math.abs(a - b) <= margin
	elseif type(a) ~= "table" or type(b) ~= "table" then
		return a == b
	end
	for key, item in pairs(a) do
		if not alike(item, b[key], margin) then
			return false
		end
	end
	for key in pairs(b) do
		if a[key] == nil then
			return false
		end
	end
	return true
end

--- Tables are compared by their contents, and numbers to within the margin.
function check.same(found, expected, margin)
	if not alike(found, expected, margin or 0) then
		error("expected " .. shown(expected) .. ", got " .. shown(found), 2)
	end
end

--- The call must raise a plain string that blames an argument, and that has some text in it.
function check.refused(argument, text, call, ...)
	local worked, message = pcall(call, ...)
	local blame = argument and "bad argument '" .. argument .. "'" or ""
	if worked or type(message) ~= "string" then
		error("expected an error as a string, got " .. type(message), 2)
	elseif not message:find(blame, 1, true) or not message:find(text, 1, true) then
		error("expected " .. blame .. " and '" .. text .. "' in: " .. message, 2)
	end
end

function check.xyz(x, y, z)
	return { x = x, y = y, z = z }
end

return check
