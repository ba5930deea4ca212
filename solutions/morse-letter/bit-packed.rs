|c|format!("{:b}",b"\r
	"[c as usize-65])[1..].replace("0",".").replace("1","-")