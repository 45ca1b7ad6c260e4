use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Body;

/// An image given as base64 or as a `data:` URL. Its cost follows its pixels, not its bytes.
pub(crate) fn image(encoded: &str) -> Body {
    // The size is in the header, which in a JPEG can follow a thumbnail and a colour profile.
    const HEADER_CHARACTERS: usize = 512 * 1024;
    let url_data = encoded.strip_prefix("data:").and_then(|url| url.split_once(','));
    let data = url_data.map_or(encoded, |(_, data)| data).as_bytes();
    let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    let digits = data.iter().take(HEADER_CHARACTERS).take_while(is_digit).count();
    let header = STANDARD.decode(&data[..digits - digits % 4]).unwrap_or_default();
    let size = imagesize::blob_size(&header).ok();
    Body::Image(size.map(|size| (size.width as u32, size.height as u32)))
}

/// An attachment of any media type. Only an image can be sized from the transcript.
pub(crate) fn attachment(media_type: &str, encoded: &str) -> Body {
    if media_type.starts_with("image/") { image(encoded) } else { Body::Hidden }
}
