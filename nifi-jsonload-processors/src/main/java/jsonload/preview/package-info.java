/** What settings make of a sample, for the Verify button and the preview page. Nothing here changes a database. */
@NullMarked
package jsonload.preview;

import org.jspecify.annotations.NullMarked;
