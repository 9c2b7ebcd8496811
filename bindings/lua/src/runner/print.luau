local write: (line: string) -> string? = ...
local error, tostring, table = error, tostring, table

return function(...: any)
	local words = table.pack(...)
	for index = 1, words.n do
		words[index] = tostring(words[index])
	end
	local failure = write(table.concat(words, "\t") .. "\n")
	if failure then
		error("cannot print: " .. failure, 2)
	end
end
