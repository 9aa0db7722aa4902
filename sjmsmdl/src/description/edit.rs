//! Copies of a described message with other text in its body, packaged as it was.

use jms::{Body, Message, Value};

use crate::secret::{mask_setting, mask_xml};
use crate::{Description, Packaging, mask};

impl Description<'_> {
    /// The body with its envelope edited. Of a multipart or broken one, each stretch of UTF-8 is edited.
    pub fn edited_body(&self, edit: impl Fn(&str) -> String) -> Body {
        let (content, body) = (&self.content, &self.message.body);
        match (&content.envelope, body) {
            (_, Body::Text(Some(text))) => Body::Text(Some(edit(text).into())),
            (Some(envelope), Body::Bytes(_)) if !self.is_multipart() => {
                let packaging = Packaging {
                    charset: content.charset,
                    byte_order_mark: content.byte_order_mark,
                    gzip: content.gzip,
                    ..Packaging::default()
                };
                let edited = Some(edit(envelope.text())).filter(|edited| edited != envelope.text());
                edited.and_then(|edited| packaging.assemble(edited, &[], None).ok()).unwrap_or(body.clone())
            }
            (_, Body::Bytes(bytes)) => {
                let edited = bytes
                    .utf8_chunks()
                    .flat_map(|chunk| [edit(chunk.valid()).into_bytes(), chunk.invalid().into()]);
                Body::Bytes(Vec::from_iter(edited.flatten()).into())
            }
            _ => body.clone(),
        }
    }

    /// The message with `***` for each password: in a URI, or in a property or element that is named for one.
    pub fn masked_message(&self) -> Message {
        let mut masked = Message { body: self.edited_body(mask_xml), ..self.message.clone() };
        for (name, value) in self.message.properties.iter() {
            if let Value::String(text) = value {
                masked.properties.insert(name, &*mask_setting(name, &mask(text)));
            }
        }
        for destination in
            [&mut masked.headers.destination, &mut masked.headers.reply_to].into_iter().flatten()
        {
            destination.name = mask(&destination.name).into();
        }
        masked
    }

    fn is_multipart(&self) -> bool {
        let content_type = self.property(crate::binding::property::CONTENT_TYPE).unwrap_or_default();
        crate::body::MediaType::parse(&content_type).is_ok_and(|media_type| media_type.is_multipart())
    }
}
