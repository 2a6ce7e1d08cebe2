<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Model-translated. After a change, run pyside6-lrelease on this file. -->
<TS version="2.1" language="km_KH" sourcelanguage="en">
<context>
<name>netra</name>
<message><source>{file} is not a checkpoint of a docTR detector.</source><translation>{file} មិនមែនជាឯកសារម៉ូដែលរបស់ docTR ទេ។</translation></message>
<message><source>docTR is not installed. In Netra Desktop's folder, run: python run.py --with doctr</source><translation>docTR មិនទាន់ដំឡើងទេ។ ក្នុងថតរបស់ Netra Desktop សូមដំណើរការ៖ python run.py --with doctr</translation></message>
<message><source>docTR's weights could not be downloaded. Connect to the internet, or choose a local checkpoint.</source><translation>មិនអាចទាញយកម៉ូដែល docTR បានទេ។ សូមភ្ជាប់អ៊ីនធឺណិត ឬជ្រើសឯកសារម៉ូដែលក្នុងម៉ាស៊ីន។</translation></message>
<message><source>Something went wrong inside Netra ({kind}).</source><translation>មានបញ្ហាកើតឡើងក្នុង Netra ({kind})។</translation></message>
<message><source>This PC ran out of memory. Close other programs and try again.</source><translation>កុំព្យូទ័រអស់អង្គចងចាំ។ សូមបិទកម្មវិធីផ្សេង ហើយសាកម្តងទៀត។</translation></message>
<message><source>The disk is full. Free some space and try again.</source><translation>ថាសពេញហើយ។ សូមលុបឯកសារខ្លះ ហើយសាកម្តងទៀត។</translation></message>
<message><source>The file or its folder is not there.</source><translation>រកមិនឃើញឯកសារ ឬថតរបស់វាទេ។</translation></message>
<message><source>The file is open in another program, or you may not use it or its folder.</source><translation>ឯកសារកំពុងបើកក្នុងកម្មវិធីផ្សេង ឬអ្នកគ្មានសិទ្ធិប្រើវា ឬថតរបស់វា។</translation></message>
<message><source>The disk reported a fault: {cause}.</source><translation>ថាសមានបញ្ហា៖ {cause}។</translation></message>
<message><source>{file} is an original, and is never written over.</source><translation>{file} ជាឯកសារដើម មិនអាចសរសេរជាន់បានទេ។</translation></message>
<message><source>The text of page {page} did not read back from the new PDF.</source><translation>មិនអាចអានអត្ថបទទំព័រ {page} ពី PDF ថ្មីវិញបានទេ។</translation></message>
<message><source>The register's name must end in .xlsx or .csv.</source><translation>ឈ្មោះបញ្ជីត្រូវបញ្ចប់ដោយ .xlsx ឬ .csv។</translation></message>
<message><source>The machine-readable zone has {other}.</source><translation>តំបន់អានដោយម៉ាស៊ីនមាន {other}។</translation></message>
<message><source>Its check digit in the machine-readable zone fails.</source><translation>លេខផ្ទៀងផ្ទាត់ក្នុងតំបន់អានដោយម៉ាស៊ីនមិនត្រូវទេ។</translation></message>
<message><source>There is no such day.</source><translation>គ្មានថ្ងៃនេះក្នុងប្រតិទិនទេ។</translation></message>
<message><source>The date is too far back, or has not come yet.</source><translation>កាលបរិច្ឆេទនេះចាស់ពេក ឬមិនទាន់មកដល់។</translation></message>
<message><source>The last check digit of the machine-readable zone fails.</source><translation>លេខផ្ទៀងផ្ទាត់ចុងក្រោយនៃតំបន់អានដោយម៉ាស៊ីនមិនត្រូវទេ។</translation></message>
<message><source>It does not fit the document's other dates.</source><translation>វាមិនស៊ីគ្នានឹងកាលបរិច្ឆេទផ្សេងក្នុងឯកសារទេ។</translation></message>
<message><source>The gazetteer's nearest is {other}.</source><translation>ឈ្មោះជិតបំផុតក្នុងបញ្ជីភូមិសាស្ត្រគឺ {other}។</translation></message>
<message><source>Some of it is hard to read.</source><translation>ផ្នែកខ្លះពិបាកអាន។</translation></message>
<message><source>It is not printed in the usual way.</source><translation>វាមិនបានបោះពុម្ពតាមទម្រង់ធម្មតាទេ។</translation></message>
<message><source>It was found only in the machine-readable zone.</source><translation>រកឃើញតែក្នុងតំបន់អានដោយម៉ាស៊ីនប៉ុណ្ណោះ។</translation></message>
<message><source>Pages are read with the small model alone, which makes more mistakes. {problem}</source><translation>ទំព័រត្រូវអានដោយម៉ូដែលតូចតែមួយ ដែលមានកំហុសច្រើនជាង។ {problem}</translation></message>
<message><source>Netra is installed, and pages are now read more carefully.</source><translation>Netra បានដំឡើងហើយ ហើយឥឡូវទំព័រត្រូវអានដោយប្រុងប្រយ័ត្នជាងមុន។</translation></message>
<message><source>Pages are now read with the model {name}.</source><translation>ឥឡូវទំព័រត្រូវអានដោយម៉ូដែល {name}។</translation></message>
<message><source>Welcome to Netra Desktop</source><translation>សូមស្វាគមន៍មកកាន់ Netra Desktop</translation></message>
<message><source>What is your name? It is kept beside each line that you check.</source><translation>តើអ្នកឈ្មោះអ្វី? ឈ្មោះនេះនឹងរក្សាទុកជាមួយបន្ទាត់នីមួយៗដែលអ្នកពិនិត្យ។</translation></message>
<message><source>Start</source><translation>ចាប់ផ្តើម</translation></message>
<message><source>Insert a rare letter</source><translation>បញ្ចូលអក្សរកម្រ</translation></message>
<message><source>Learning done</source><translation>ការរៀនដែលបានបញ្ចប់</translation></message>
<message><source>Netra now reads your papers better.</source><translation>ឥឡូវ Netra អានឯកសាររបស់អ្នកបានល្អជាងមុន។</translation></message>
<message><source>New pages are read with what it learnt. Learn again when you have checked many more lines.</source><translation>ទំព័រថ្មីត្រូវអានតាមអ្វីដែលវាបានរៀន។ សូមឱ្យវារៀនម្តងទៀត ពេលអ្នកបានពិនិត្យបន្ទាត់ច្រើនថែមទៀត។</translation></message>
<message><source>There were too few lines to test it on. Check more lines, then start again.</source><translation>មានបន្ទាត់តិចពេកសម្រាប់សាកល្បង។ សូមពិនិត្យបន្ទាត់ថែមទៀត រួចចាប់ផ្តើមម្តងទៀត។</translation></message>
<message><source>Netra already reads these lines well. Start again when you have corrected more of its mistakes.</source><translation>Netra អានបន្ទាត់ទាំងនេះបានល្អរួចហើយ។ សូមចាប់ផ្តើមម្តងទៀត ពេលអ្នកបានកែកំហុសរបស់វាច្រើនថែមទៀត។</translation></message>
<message><source>It got worse on other kinds of paper. Check lines from more documents, then start again.</source><translation>វាអានឯកសារប្រភេទផ្សេងអន់ជាងមុន។ សូមពិនិត្យបន្ទាត់ពីឯកសារច្រើនថែមទៀត រួចចាប់ផ្តើមម្តងទៀត។</translation></message>
<message><source>Compare the lines in the list with their pictures, and fix or untick any that are wrong. Then check about {count} more, from several documents, and start again.</source><translation>សូមប្រៀបធៀបបន្ទាត់ក្នុងបញ្ជីនឹងរូបភាពរបស់វា ហើយកែ ឬដកធីកបន្ទាត់ដែលខុស។ បន្ទាប់មក ពិនិត្យប្រហែល {count} បន្ទាត់ទៀត ពីឯកសារច្រើន រួចចាប់ផ្តើមម្តងទៀត។</translation></message>
<message><source>Lines with a mistake, in a hundred of yours: {before} before, {after} after.</source><translation>បន្ទាត់មានកំហុស ក្នុងមួយរយបន្ទាត់របស់អ្នក៖ មុន {before} ក្រោយ {after}។</translation></message>
<message><source>It was tested on {count} lines that it did not learn from.</source><translation>វាត្រូវបានសាកល្បងលើ {count} បន្ទាត់ដែលវាមិនបានរៀន។</translation></message>
<message><source>First reading</source><translation>ការអានទីមួយ</translation></message>
<message><source>Handwriting</source><translation>អក្សរសរសេរដៃ</translation></message>
<message><source>Second reading</source><translation>ការអានទីពីរ</translation></message>
<message><source>Open the folder</source><translation>បើកថត</translation></message>
<message><source>Whole page</source><translation>ទំព័រទាំងមូល</translation></message>
<message><source>Wrong letters in a hundred</source><translation>អក្សរខុសក្នុងមួយរយ</translation></message>
<message><source>Show details</source><translation>បង្ហាញព័ត៌មានលម្អិត</translation></message>
<message><source>Go back to the model before</source><translation>ត្រឡប់ទៅម៉ូដែលមុន</translation></message>
<message><source>Press Enter to go on.</source><translation>ចុច Enter ដើម្បីបន្ត។</translation></message>
<message><source>Go on</source><translation>បន្ត</translation></message>
<message><source>{name} is checked as far as it has been read.</source><translation>{name} បានពិនិត្យរួចត្រឹមកន្លែងដែលបានអាន។</translation></message>
<message><source>That is the end of {name}, but earlier places in it are still to check.</source><translation>ដល់ចុង {name} ហើយ ប៉ុន្តែនៅមានកន្លែងខាងដើមដែលត្រូវពិនិត្យ។</translation></message>
<message><source>{name} is finished.</source><translation>{name} ពិនិត្យចប់ហើយ។</translation></message>
<message><source>Accept all like this</source><translation>យល់ព្រមទាំងអស់ដែលដូចនេះ</translation></message>
<message><source>Accept all like this…</source><translation>យល់ព្រមទាំងអស់ដែលដូចនេះ…</translation></message>
<message><source>Ignore this mark on every page…</source><translation>រំលងស្នាមនេះលើគ្រប់ទំព័រ…</translation></message>
<message><source>Accept the ticked lines</source><translation>យល់ព្រមបន្ទាត់ដែលបានធីក</translation></message>
<message><source>Ignore the ticked marks</source><translation>រំលងស្នាមដែលបានធីក</translation></message>
<message><source>Untick any whose picture says something else.</source><translation>សូមដកធីកបន្ទាត់ណាដែលរូបភាពសរសេរផ្សេង។</translation></message>
<message><source>Untick any that is writing.</source><translation>សូមដកធីកស្នាមណាដែលជាអក្សរ។</translation></message>
<message><source>Doubtful digits, and people's papers, wait for you to tick them.</source><translation>លេខគួរឱ្យសង្ស័យ និងឯកសារបុគ្គល ត្រូវធីកដោយខ្លួនអ្នក។</translation></message>
<message><source>Tick all</source><translation>ធីកទាំងអស់</translation></message>
<message><source>First click a mark that was not read.</source><translation>សូមចុចលើស្នាមដែលមិនបានអានជាមុនសិន។</translation></message>
<message><source>The same comes again in this document.</source><translation>មានកន្លែងដូចគ្នានេះទៀតក្នុងឯកសារនេះ។</translation></message>
<message><source>Nothing like it is left to check in this document.</source><translation>គ្មានកន្លែងដូចនេះនៅសល់ត្រូវពិនិត្យក្នុងឯកសារនេះទេ។</translation></message>
<message><source>Send to another PC…</source><translation>ផ្ញើទៅកុំព្យូទ័រផ្សេង…</translation></message>
<message><source>Open work from another PC…</source><translation>បើកការងារពីកុំព្យូទ័រផ្សេង…</translation></message>
<message><source>First select the documents to send.</source><translation>សូមជ្រើសឯកសារដែលត្រូវផ្ញើជាមុនសិន។</translation></message>
<message><source>Documents to send to another PC: {count}</source><translation>ឯកសារត្រូវផ្ញើទៅកុំព្យូទ័រផ្សេង៖ {count}</translation></message>
<message><source>Documents saved for another PC in {name}: {count}.</source><translation>ឯកសារបានរក្សាទុកសម្រាប់កុំព្យូទ័រផ្សេងក្នុង {name}៖ {count}។</translation></message>
<message><source>Nothing was merged. Open the file again when you are ready.</source><translation>គ្មានអ្វីត្រូវបានបញ្ចូលគ្នាទេ។ សូមបើកឯកសារម្តងទៀត ពេលអ្នករួចរាល់។</translation></message>
<message><source>Work from {name}. New documents: {new}. Merged: {merged}. Already here: {same}.</source><translation>ការងារពី {name}។ ឯកសារថ្មី៖ {new}។ បានបញ្ចូលគ្នា៖ {merged}។ មានរួចហើយ៖ {same}។</translation></message>
<message><source>Not saved: {count}. Open the file again.</source><translation>មិនបានរក្សាទុក៖ {count}។ សូមបើកឯកសារម្តងទៀត។</translation></message>
<message><source>{file} is not a hand-over file, or it is damaged. Ask for it again.</source><translation>{file} មិនមែនជាឯកសារប្រគល់ការងារ ឬវាខូច។ សូមសុំវាម្តងទៀត។</translation></message>
<message><source>{file} was made by a newer Netra Desktop. Install that version.</source><translation>{file} បង្កើតដោយ Netra Desktop កំណែថ្មីជាង។ សូមដំឡើងកំណែនោះ។</translation></message>
<message><source>{name} has not been opened yet, so it cannot be sent.</source><translation>{name} មិនទាន់បានបើកទេ ដូច្នេះមិនអាចផ្ញើបានទេ។</translation></message>
<message><source>The file did not read back as it was written. Try another disk.</source><translation>ឯកសារអានមកវិញមិនដូចដែលបានសរសេរទេ។ សូមសាកថាសផ្សេង។</translation></message>
<message><source>Case</source><translation>សំណុំរឿង</translation></message>
<message><source>Order of the pages</source><translation>លំដាប់ទំព័រ</translation></message>
<message><source>As they are now</source><translation>ដូចបច្ចុប្បន្ន</translation></message>
<message><source>(deleted)</source><translation>(បានលុប)</translation></message>
<message><source>(empty)</source><translation>(ទទេ)</translation></message>
<message><source>This PC</source><translation>កុំព្យូទ័រនេះ</translation></message>
<message><source>Merge the work</source><translation>បញ្ចូលការងារជាមួយគ្នា</translation></message>
<message><source>Merge</source><translation>បញ្ចូលគ្នា</translation></message>
<message><source>Both PCs changed these, in different ways: {count}. Choose what is right. All other work is kept.</source><translation>កុំព្យូទ័រទាំងពីរបានកែកន្លែងទាំងនេះខុសគ្នា៖ {count}។ សូមជ្រើសអ្វីដែលត្រឹមត្រូវ។ ការងារផ្សេងទៀតទាំងអស់ត្រូវរក្សាទុក។</translation></message>
<message><source>Larger</source><translation>ធំជាងនេះ</translation></message>
<message><source>Book number</source><translation>លេខសៀវភៅ</translation></message>
<message><source>Year of the book</source><translation>ឆ្នាំនៃសៀវភៅ</translation></message>
<message><source>Nationality</source><translation>សញ្ជាតិ</translation></message>
<message><source>Father's name in Latin letters</source><translation>ឈ្មោះឪពុកជាអក្សរឡាតាំង</translation></message>
<message><source>Mother's name in Latin letters</source><translation>ឈ្មោះម្តាយជាអក្សរឡាតាំង</translation></message>
<message><source>Father's nationality</source><translation>សញ្ជាតិឪពុក</translation></message>
<message><source>Mother's nationality</source><translation>សញ្ជាតិម្តាយ</translation></message>
<message><source>Father's date of birth</source><translation>ថ្ងៃខែឆ្នាំកំណើតឪពុក</translation></message>
<message><source>Mother's date of birth</source><translation>ថ្ងៃខែឆ្នាំកំណើតម្តាយ</translation></message>
<message><source>Father's place of birth</source><translation>ទីកន្លែងកំណើតឪពុក</translation></message>
<message><source>Mother's place of birth</source><translation>ទីកន្លែងកំណើតម្តាយ</translation></message>
<message><source>The gazetteer agrees.</source><translation>ត្រូវនឹងបញ្ជីឈ្មោះភូមិសាស្ត្រ។</translation></message>
<message><source>The weekday agrees.</source><translation>ត្រូវនឹងថ្ងៃនៃសប្តាហ៍។</translation></message>
<message><source>The other years on the form agree.</source><translation>ត្រូវនឹងឆ្នាំផ្សេងទៀតនៅលើទម្រង់។</translation></message>
<message><source>It is written by hand.</source><translation>វាសរសេរដោយដៃ។</translation></message>
<message><source>Some of it could not be read.</source><translation>មានផ្នែកខ្លះអានមិនបាន។</translation></message>
<message><source>Nothing was found in its place.</source><translation>រកមិនឃើញអ្វីនៅកន្លែងរបស់វាទេ។</translation></message>
<message><source>Its place on the form is uncertain.</source><translation>កន្លែងរបស់វានៅលើទម្រង់មិនច្បាស់ទេ។</translation></message>
<message><source>It was read as {other}.</source><translation>វាត្រូវបានអានថា {other}។</translation></message>
<message><source>That day was not the weekday written, {other}.</source><translation>កាលបរិច្ឆេទនេះមិនត្រូវនឹងថ្ងៃ{other} ដែលបានសរសេរទេ។</translation></message>
<message><source>Some of it is not in the gazetteer.</source><translation>មានផ្នែកខ្លះមិនមាននៅក្នុងបញ្ជីឈ្មោះភូមិសាស្ត្រទេ។</translation></message>
<message><source>The other years on the form make it {other}.</source><translation>តាមឆ្នាំផ្សេងទៀតនៅលើទម្រង់ វាគួរជា {other}។</translation></message>
<message><source>The Khmer and Latin names do not match.</source><translation>ឈ្មោះជាអក្សរខ្មែរ និងអក្សរឡាតាំងមិនត្រូវគ្នាទេ។</translation></message>
<message><source>Kind of instrument</source><translation>ប្រភេទលិខិត</translation></message>
<message><source>Subject</source><translation>កម្មវត្ថុ</translation></message>
<message><source>Issuer</source><translation>ស្ថាប័នចេញលិខិត</translation></message>
<message><source>Law or letter</source><translation>ច្បាប់ ឬលិខិត</translation></message>
<message><source>Picture of the value</source><translation>រូបភាពនៃតម្លៃ</translation></message>
<message><source>It may be {other}.</source><translation>វាអាចជា {other}។</translation></message>
<message><source>The reference number makes it {other}.</source><translation>តាមលេខលិខិត វាគួរជា {other}។</translation></message>
<message><source>Your kinds</source><translation>ប្រភេទរបស់អ្នក</translation></message>
<message><source>Your kinds…</source><translation>ប្រភេទរបស់អ្នក…</translation></message>
<message><source>Edit a kind</source><translation>កែប្រភេទ</translation></message>
<message><source>Edit on this page</source><translation>កែនៅលើទំព័រនេះ</translation></message>
<message><source>Share…</source><translation>ចែករំលែក…</translation></message>
<message><source>Add from a file…</source><translation>បន្ថែមពីឯកសារ…</translation></message>
<message><source>Saved as {file}. Add that file on the other PC.</source><translation>បានរក្សាទុកជា {file}។ សូមបន្ថែមឯកសារនោះនៅលើកុំព្យូទ័រមួយទៀត។</translation></message>
<message><source>Delete the kind {title}? Its papers keep their text, and leave the register.</source><translation>លុបប្រភេទ {title} ឬ? ឯកសាររបស់វានៅរក្សាអត្ថបទដដែល ប៉ុន្តែនឹងចេញពីបញ្ជី។</translation></message>
<message><source>Example page</source><translation>ទំព័រគំរូ</translation></message>
<message><source>Amount</source><translation>ចំនួនទឹកប្រាក់</translation></message>
<message><source>Tick box</source><translation>ប្រអប់ធីក</translation></message>
<message><source>Printed words</source><translation>ពាក្យដែលបានបោះពុម្ព</translation></message>
<message><source>Drag a box round the place of each value. Hold Shift to add the rest of a value that runs on.</source><translation>អូសប្រអប់ជុំវិញកន្លែងរបស់តម្លៃនីមួយៗ។ សង្កត់ Shift ដើម្បីបន្ថែមផ្នែកដែលនៅសល់នៃតម្លៃ។</translation></message>
<message><source>The kind knows its paper by these printed words. Untick any that are one person's.</source><translation>ប្រភេទនេះស្គាល់ឯកសាររបស់វាតាមពាក្យទាំងនេះ។ សូមដោះធីកពាក្យណាដែលជារបស់បុគ្គលម្នាក់។</translation></message>
<message><source>Draw it again</source><translation>គូសម្តងទៀត</translation></message>
<message><source>Remove the field</source><translation>ដកវាលនេះចេញ</translation></message>
<message><source>Field</source><translation>វាល</translation></message>
<message><source>Give each field a name of its own.</source><translation>សូមដាក់ឈ្មោះផ្សេងគ្នាឱ្យវាលនីមួយៗ។</translation></message>
<message><source>This page</source><translation>ទំព័រនេះ</translation></message>
<message><source>The mark in the box is unclear.</source><translation>សញ្ញានៅក្នុងប្រអប់មិនច្បាស់ទេ។</translation></message>
<message><source>A tick box must be yes or no.</source><translation>ប្រអប់ធីកត្រូវតែជា yes ឬ no។</translation></message>
<message><source>May be empty</source><translation>អាចទទេបាន</translation></message>
<message><source>It was not found.</source><translation>រកមិនឃើញទេ។</translation></message>
<message><source>The kind in {file} cannot be used: {cause}.</source><translation>មិនអាចប្រើប្រភេទក្នុង {file} បានទេ៖ {cause}។</translation></message>
<message><source>The file is empty.</source><translation>ឯកសារនេះទទេ។</translation></message>
<message><source>The file is over {limit} MB. Split it into smaller files.</source><translation>ឯកសារធំជាង {limit} MB។ សូមបំបែកជាឯកសារតូចៗ។</translation></message>
<message><source>Page {page} is damaged. Copy or scan the file again.</source><translation>ទំព័រ {page} ខូច។ សូមចម្លង ឬស្កេនឯកសារម្តងទៀត។</translation></message>
<message><source>The PDF is damaged beyond repair. Copy or scan it again.</source><translation>PDF នេះខូចមិនអាចជួសជុលបាន។ សូមចម្លង ឬស្កេនម្តងទៀត។</translation></message>
<message><source>The PDF is cut short, so part of it is missing. Copy or download it again.</source><translation>PDF នេះមិនពេញលេញ បាត់មួយផ្នែក។ សូមចម្លង ឬទាញយកម្តងទៀត។</translation></message>
<message><source>It has more than {limit} pages. Split it into smaller files.</source><translation>វាមានលើសពី {limit} ទំព័រ។ សូមបំបែកជាឯកសារតូចៗ។</translation></message>
<message><source>The PDF has no pages.</source><translation>PDF នេះគ្មានទំព័រទេ។</translation></message>
<message><source>The password is wrong.</source><translation>ពាក្យសម្ងាត់មិនត្រឹមត្រូវ។</translation></message>
<message><source>It needs its password.</source><translation>ត្រូវការពាក្យសម្ងាត់។</translation></message>
<message><source>The picture is {width} by {height} pixels; the limit is {limit} million.</source><translation>រូបភាពមានទំហំ {width} គុណ {height} ភីកសែល។ កម្រិតកំណត់គឺ {limit} លាន។</translation></message>
<message><source>It is not a PDF or a picture, whatever its name says, or its start is damaged.</source><translation>វាមិនមែនជា PDF ឬរូបភាពទេ ឬផ្នែកដើមរបស់វាខូច។</translation></message>
<message><source>The picture is damaged or cut short. Copy or scan it again.</source><translation>រូបភាពខូច ឬមិនពេញលេញ។ សូមចម្លង ឬស្កេនម្តងទៀត។</translation></message>
<message><source>{file} is not a Netra backup, or it is damaged.</source><translation>{file} មិនមែនជាឯកសារបម្រុងទុករបស់ Netra ទេ ឬវាខូច។</translation></message>
<message><source>This library was made by a newer Netra Desktop. Install that version to open it.</source><translation>បណ្ណាល័យនេះបង្កើតដោយ Netra Desktop កំណែថ្មីជាង។ សូមដំឡើងកំណែនោះ ដើម្បីបើកវា។</translation></message>
<message><source>It has not been read to the end.</source><translation>មិនទាន់អានចប់ទេ។</translation></message>
<message><source>The model in {folder} needs a newer Netra Desktop.</source><translation>ម៉ូដែលក្នុង {folder} ត្រូវការ Netra Desktop កំណែថ្មីជាង។</translation></message>
<message><source>The model {model} does not read text.</source><translation>ម៉ូដែល {model} មិនមែនសម្រាប់អានអត្ថបទទេ។</translation></message>
<message><source>{folder} does not hold a model.</source><translation>{folder} គ្មានម៉ូដែលទេ។</translation></message>
<message><source>The model {model} is damaged. Remove it, then fetch or import it again.</source><translation>ម៉ូដែល {model} ខូច។ សូមដកវាចេញ រួចទាញយក ឬនាំចូលម្តងទៀត។</translation></message>
<message><source>The weights of {model} do not fit its architecture.</source><translation>ទិន្នន័យរបស់ {model} មិនត្រូវនឹងរចនាសម្ព័ន្ធរបស់វាទេ។</translation></message>
<message><source>This PC has no {device} device that torch can use.</source><translation>កុំព្យូទ័រនេះគ្មានឧបករណ៍ {device} ដែល torch អាចប្រើបានទេ។</translation></message>
<message><source>{file} is not the published file, or it is damaged.</source><translation>{file} មិនមែនជាឯកសារដែលបានផ្សាយទេ ឬវាខូច។</translation></message>
<message><source>The model {model} could not be downloaded. Connect to the internet and try again, or copy {sources} from another PC into a folder and import that.</source><translation>មិនអាចទាញយកម៉ូដែល {model} បានទេ។ សូមភ្ជាប់អ៊ីនធឺណិត ហើយសាកម្តងទៀត ឬចម្លង {sources} ពីកុំព្យូទ័រផ្សេងដាក់ក្នុងថតមួយ រួចនាំចូល។</translation></message>
<message><source>There is no model named {model}, and no such model folder.</source><translation>គ្មានម៉ូដែល ឬថតម៉ូដែលឈ្មោះ {model} ទេ។</translation></message>
<message><source>The model {model} is not on this PC. Fetch or import it first.</source><translation>ម៉ូដែល {model} មិនមានក្នុងកុំព្យូទ័រនេះទេ។ សូមទាញយក ឬនាំចូលជាមុន។</translation></message>
<message><source>{file} is too large to be a model.</source><translation>{file} ធំពេក មិនអាចជាម៉ូដែលទេ។</translation></message>
<message><source>{model} is not a model that was added to this PC.</source><translation>{model} មិនមែនជាម៉ូដែលដែលបានបន្ថែមក្នុងកុំព្យូទ័រនេះទេ។</translation></message>
<message><source>{file} is missing from {folder}.</source><translation>គ្មាន {file} ក្នុង {folder} ទេ។</translation></message>
<message><source>{folder} is not empty. Choose a new folder.</source><translation>{folder} មិនទទេទេ។ សូមជ្រើសថតថ្មី។</translation></message>
<message><source>{file}: {problem}</source><translation>{file}៖ {problem}</translation></message>
<message><source>{file} is not UTF-8 text. Save it again as UTF-8.</source><translation>{file} មិនមែនជាអត្ថបទ UTF-8 ទេ។ សូមរក្សាទុកម្តងទៀតជា UTF-8។</translation></message>
<message><source>The text at {place} is over {limit} characters: too long for one line.</source><translation>អត្ថបទនៅ {place} លើសពី {limit} តួ វែងពេកសម្រាប់មួយបន្ទាត់។</translation></message>
<message><source>The text at {place} is question marks: its Khmer was lost in saving. Save it as UTF-8.</source><translation>អត្ថបទនៅ {place} ជាសញ្ញាសួរ៖ អក្សរខ្មែរបានបាត់ពេលរក្សាទុក។ សូមរក្សាទុកជា UTF-8។</translation></message>
<message><source>{folder} has no picture or PDF with its text beside it.</source><translation>{folder} គ្មានរូបភាព ឬ PDF ដែលមានអត្ថបទភ្ជាប់ជាមួយទេ។</translation></message>
<message><source>The row at {place} needs one cell of text. Head its column `text`, and quote text with {mark}.</source><translation>ជួរនៅ {place} ត្រូវមានអត្ថបទមួយប្រអប់។ សូមដាក់ចំណងជើងជួរឈរថា `text` ហើយដាក់អត្ថបទដែលមាន {mark} ក្នុងសញ្ញាសម្រង់។</translation></message>
<message><source>The row at {place} names no one picture in the table's folder.</source><translation>ជួរនៅ {place} មិនបញ្ជាក់រូបភាពណាមួយក្នុងថតរបស់តារាងទេ។</translation></message>
<message><source>{folder} has several tables. Name the one to use.</source><translation>{folder} មានតារាងច្រើន។ សូមបញ្ជាក់តារាងដែលត្រូវប្រើ។</translation></message>
<message><source>There is no {file} beside it.</source><translation>គ្មាន {file} នៅជាមួយវាទេ។</translation></message>
<message><source>{file} has more than one line. Each picture must be one line of text.</source><translation>{file} មានលើសពីមួយបន្ទាត់។ រូបភាពនីមួយៗត្រូវជាអត្ថបទមួយបន្ទាត់។</translation></message>
<message><source>Tuning needs at least {limit} lines, and there are {count}.</source><translation>ការរៀនត្រូវការយ៉ាងតិច {limit} បន្ទាត់ តែមានត្រឹម {count}។</translation></message>
<message><source>Only Netra's decoder can have a vocabulary of clusters.</source><translation>មានតែឌីកូដឺររបស់ Netra ទេ ដែលអាចមានវាក្យសព្ទជាព្យាង្គ។</translation></message>
<message><source>{file} is not a font.</source><translation>{file} មិនមែនជាពុម្ពអក្សរទេ។</translation></message>
<message><source>The text files hold no line that the alphabet can write.</source><translation>ឯកសារអត្ថបទគ្មានបន្ទាត់ណាដែលអាចប្រើបានទេ។</translation></message>
<message><source>None of the fonts has Khmer letters.</source><translation>គ្មានពុម្ពអក្សរណាមានអក្សរខ្មែរទេ។</translation></message>
<message><source>File</source><translation>ឯកសារ</translation></message>
<message><source>Edit</source><translation>កែសម្រួល</translation></message>
<message><source>Line</source><translation>បន្ទាត់</translation></message>
<message><source>Page</source><translation>ទំព័រ</translation></message>
<message><source>Document</source><translation>លិខិត</translation></message>
<message><source>View</source><translation>ទិដ្ឋភាព</translation></message>
<message><source>Help</source><translation>ជំនួយ</translation></message>
<message><source>Add files…</source><translation>បន្ថែមឯកសារ…</translation></message>
<message><source>Add a folder…</source><translation>បន្ថែមថត…</translation></message>
<message><source>Paste files or a picture</source><translation>បិទភ្ជាប់ឯកសារ ឬរូបភាព</translation></message>
<message><source>Export…</source><translation>នាំចេញ…</translation></message>
<message><source>Export the register…</source><translation>នាំចេញបញ្ជី…</translation></message>
<message><source>Back up the library…</source><translation>បម្រុងទុកបណ្ណាល័យ…</translation></message>
<message><source>Restore from a backup…</source><translation>ស្តារពីឯកសារបម្រុងទុក…</translation></message>
<message><source>Settings…</source><translation>ការកំណត់…</translation></message>
<message><source>Quit</source><translation>ចាកចេញ</translation></message>
<message><source>Undo</source><translation>មិនធ្វើវិញ</translation></message>
<message><source>Redo</source><translation>ធ្វើឡើងវិញ</translation></message>
<message><source>Search the library</source><translation>ស្វែងរកក្នុងបណ្ណាល័យ</translation></message>
<message><source>Find and replace</source><translation>ស្វែងរក និងជំនួស</translation></message>
<message><source>Copy the page's text</source><translation>ចម្លងអត្ថបទទំព័រនេះ</translation></message>
<message><source>Next doubtful</source><translation>កន្លែងសង្ស័យបន្ទាប់</translation></message>
<message><source>Take the other reading</source><translation>យកអំណានមួយទៀត</translation></message>
<message><source>Edit on the page</source><translation>កែលើទំព័រ</translation></message>
<message><source>Read the line again</source><translation>អានបន្ទាត់ម្តងទៀត</translation></message>
<message><source>Draw a box</source><translation>គូសប្រអប់</translation></message>
<message><source>Split at the cursor</source><translation>បំបែកត្រង់ទស្សន៍ទ្រនិច</translation></message>
<message><source>Merge with the next line</source><translation>បញ្ចូលជាមួយបន្ទាត់បន្ទាប់</translation></message>
<message><source>Move earlier in the order</source><translation>ផ្លាស់លំដាប់ទៅមុន</translation></message>
<message><source>Move later in the order</source><translation>ផ្លាស់លំដាប់ទៅក្រោយ</translation></message>
<message><source>Delete the box</source><translation>លុបប្រអប់</translation></message>
<message><source>Previous page</source><translation>ទំព័រមុន</translation></message>
<message><source>Next page</source><translation>ទំព័របន្ទាប់</translation></message>
<message><source>Turn right</source><translation>បង្វិលទៅស្តាំ</translation></message>
<message><source>Turn left</source><translation>បង្វិលទៅឆ្វេង</translation></message>
<message><source>Adjust the corners…</source><translation>កែជ្រុង…</translation></message>
<message><source>Read the page again</source><translation>អានទំព័រម្តងទៀត</translation></message>
<message><source>Rename…</source><translation>ប្តូរឈ្មោះ…</translation></message>
<message><source>Define a new kind…</source><translation>កំណត់ប្រភេទថ្មី…</translation></message>
<message><source>Try again</source><translation>សាកម្តងទៀត</translation></message>
<message><source>Stop reading</source><translation>ឈប់អាន</translation></message>
<message><source>Read unchecked lines again</source><translation>អានបន្ទាត់មិនទាន់ពិនិត្យម្តងទៀត</translation></message>
<message><source>Review</source><translation>ពិនិត្យ</translation></message>
<message><source>Register</source><translation>បញ្ជី</translation></message>
<message><source>Learning</source><translation>ការរៀន</translation></message>
<message><source>Picture</source><translation>រូបភាព</translation></message>
<message><source>Text over the picture</source><translation>អត្ថបទលើរូបភាព</translation></message>
<message><source>Side by side</source><translation>ទន្ទឹមគ្នា</translation></message>
<message><source>Zoom in</source><translation>ពង្រីក</translation></message>
<message><source>Zoom out</source><translation>បង្រួម</translation></message>
<message><source>Fit the width</source><translation>សមនឹងទទឹង</translation></message>
<message><source>Keyboard shortcuts</source><translation>គ្រាប់ចុចផ្លូវកាត់</translation></message>
<message><source>Try a sample page</source><translation>សាកល្បងទំព័រគំរូ</translation></message>
<message><source>About</source><translation>អំពីកម្មវិធី</translation></message>
<message><source>Close</source><translation>បិទ</translation></message>
<message><source>Corners of the sheet</source><translation>ជ្រុងនៃសន្លឹក</translation></message>
<message><source>Read again</source><translation>អានម្តងទៀត</translation></message>
<message><source>Drag each circle to a corner of the sheet.</source><translation>អូសរង្វង់នីមួយៗទៅជ្រុងនៃសន្លឹក។</translation></message>
<message><source>Use the whole picture</source><translation>ប្រើរូបភាពទាំងមូល</translation></message>
<message><source>Move or resize a box</source><translation>ផ្លាស់ទី ឬប្តូរទំហំប្រអប់</translation></message>
<message><source>Export</source><translation>នាំចេញ</translation></message>
<message><source>Folder</source><translation>ថត</translation></message>
<message><source>Crop and straighten photos in PDFs</source><translation>កាត់ និងតម្រង់រូបថតក្នុង PDF</translation></message>
<message><source>Leave the password off copies of locked PDFs</source><translation>ដកពាក្យសម្ងាត់ចេញពីច្បាប់ចម្លងនៃ PDF ដែលជាប់សោ</translation></message>
<message><source>Documents</source><translation>ឯកសារ</translation></message>
<message><source>Formats</source><translation>ទម្រង់</translation></message>
<message><source>File names</source><translation>ឈ្មោះឯកសារ</translation></message>
<message><source>{name} is already there ({count} such files in all). Replace?</source><translation>{name} មានរួចហើយ (សរុប {count} ឯកសារ)។ ជំនួសឬទេ?</translation></message>
<message><source>Exporting: {done} of {total}</source><translation>កំពុងនាំចេញ៖ {done} នៃ {total}</translation></message>
<message><source>Documents exported to {folder}: {count}.</source><translation>ឯកសារបាននាំចេញទៅ {folder}៖ {count}។</translation></message>
<message><source>The selected documents ({count})</source><translation>ឯកសារដែលបានជ្រើស ({count})</translation></message>
<message><source>The whole library ({count})</source><translation>បណ្ណាល័យទាំងមូល ({count})</translation></message>
<message><source>Fields can name the files, as in {example}</source><translation>អាចដាក់ឈ្មោះតាមទិន្នន័យ ដូចជា {example}</translation></message>
<message><source>Replace</source><translation>ជំនួស</translation></message>
<message><source>Cancel</source><translation>បោះបង់</translation></message>
<message><source>Not exported: {count}.</source><translation>មិនបាននាំចេញ៖ {count}។</translation></message>
<message><source>The searchable copy of a signed PDF is not signed: keep the original.</source><translation>ច្បាប់ចម្លងនៃ PDF ដែលមានហត្ថលេខាឌីជីថល គ្មានហត្ថលេខានោះទេ។ សូមរក្សាច្បាប់ដើម។</translation></message>
<message><source>Free software under the GNU AGPL, version 3 or later, with no warranty.</source><translation>កម្មវិធីសេរី ក្រោមអាជ្ញាបណ្ណ GNU AGPL កំណែ ៣ ឬក្រោយនេះ ដោយគ្មានការធានា។</translation></message>
<message><source>The Netra-OCR model is by Netra Lab (MIT). Some of its training lines are licensed for research only.</source><translation>ម៉ូដែល Netra-OCR ជារបស់ Netra Lab (MIT)។ ទិន្នន័យបង្ហាត់ខ្លះមានអាជ្ញាបណ្ណសម្រាប់តែការស្រាវជ្រាវ។</translation></message>
<message><source>Place names are from the open data of the Ministry of Economy and Finance.</source><translation>ឈ្មោះទីកន្លែងយកពីទិន្នន័យបើកចំហរបស់ក្រសួងសេដ្ឋកិច្ចនិងហិរញ្ញវត្ថុ។</translation></message>
<message><source>The Khmer interface is model-translated.</source><translation>ភាសាខ្មែរក្នុងកម្មវិធីនេះ បកប្រែដោយម៉ូដែលភាសា។</translation></message>
<message><source>Your library is in {folder}</source><translation>បណ្ណាល័យរបស់អ្នកនៅក្នុង {folder}</translation></message>
<message><source>Accept the line or field, and go to the next</source><translation>យល់ព្រមលើបន្ទាត់ ឬទិន្នន័យ ហើយទៅបន្ទាប់</translation></message>
<message><source>The line before or after</source><translation>បន្ទាត់មុន ឬបន្ទាប់</translation></message>
<message><source>Hold it and drag, to draw a box</source><translation>សង្កត់ជាប់ ហើយអូស ដើម្បីគូសប្រអប់</translation></message>
<message><source>Define a new kind</source><translation>កំណត់ប្រភេទថ្មី</translation></message>
<message><source>Save</source><translation>រក្សាទុក</translation></message>
<message><source>Text</source><translation>អត្ថបទ</translation></message>
<message><source>Number</source><translation>លេខ</translation></message>
<message><source>Date</source><translation>កាលបរិច្ឆេទ</translation></message>
<message><source>Sex</source><translation>ភេទ</translation></message>
<message><source>Name in Khmer</source><translation>ឈ្មោះជាអក្សរខ្មែរ</translation></message>
<message><source>Name in Latin letters</source><translation>ឈ្មោះជាអក្សរឡាតាំង</translation></message>
<message><source>Place</source><translation>ទីកន្លែង</translation></message>
<message><source>Name of the kind</source><translation>ឈ្មោះប្រភេទ</translation></message>
<message><source>Its printed heading</source><translation>ចំណងជើងដែលបានបោះពុម្ព</translation></message>
<message><source>Name of the field</source><translation>ឈ្មោះទិន្នន័យ</translation></message>
<message><source>Type</source><translation>ប្រភេទតម្លៃ</translation></message>
<message><source>There is already a kind with that name.</source><translation>មានប្រភេទឈ្មោះនេះរួចហើយ។</translation></message>
<message><source>Browse…</source><translation>រកមើល…</translation></message>
<message><source>Settings</source><translation>ការកំណត់</translation></message>
<message><source>Scanner's folder to watch</source><translation>ថតម៉ាស៊ីនស្កេនដែលត្រូវតាមដាន</translation></message>
<message><source>docTR checkpoint</source><translation>ឯកសារម៉ូដែល docTR</translation></message>
<message><source>Your name, for checked lines</source><translation>ឈ្មោះរបស់អ្នក សម្រាប់បន្ទាត់ដែលបានពិនិត្យ</translation></message>
<message><source>Language</source><translation>ភាសា</translation></message>
<message><source>Colours</source><translation>ពណ៌</translation></message>
<message><source>Quickest: the small model alone</source><translation>លឿនបំផុត៖ ប្រើតែម៉ូដែលតូច</translation></message>
<message><source>Balanced: Netra checks numbers and unclear parts</source><translation>មធ្យម៖ Netra ពិនិត្យលេខ និងកន្លែងមិនច្បាស់</translation></message>
<message><source>Most careful: Netra checks everything</source><translation>ហ្មត់ចត់បំផុត៖ Netra ពិនិត្យទាំងអស់</translation></message>
<message><source>Reading</source><translation>ការអាន</translation></message>
<message><source>Run on</source><translation>ដំណើរការលើ</translation></message>
<message><source>Line finder</source><translation>ឧបករណ៍រកបន្ទាត់</translation></message>
<message><source>As the system's</source><translation>តាមប្រព័ន្ធ</translation></message>
<message><source>Light</source><translation>ភ្លឺ</translation></message>
<message><source>Dark</source><translation>ងងឹត</translation></message>
<message><source>The graphics card, if there is one</source><translation>កាតក្រាហ្វិក បើមាន</translation></message>
<message><source>The processor only</source><translation>តែ CPU ប៉ុណ្ណោះ</translation></message>
<message><source>PDFs and pictures</source><translation>PDF និងរូបភាព</translation></message>
<message><source>All files</source><translation>ឯកសារទាំងអស់</translation></message>
<message><source>It holds personal data: keep it safe.</source><translation>វាមានទិន្នន័យផ្ទាល់ខ្លួន សូមរក្សាទុកឱ្យមានសុវត្ថិភាព។</translation></message>
<message><source>Documents restored: {count}. Nothing was replaced.</source><translation>ឯកសារបានស្តារ៖ {count}។ គ្មានអ្វីត្រូវបានជំនួសទេ។</translation></message>
<message><source>Name</source><translation>ឈ្មោះ</translation></message>
<message><source>Pasted picture</source><translation>រូបភាពដែលបានបិទភ្ជាប់</translation></message>
<message><source>There are no PDFs or pictures there.</source><translation>គ្មាន PDF ឬរូបភាពនៅទីនោះទេ។</translation></message>
<message><source>Saved {name}.</source><translation>បានរក្សាទុក {name}។</translation></message>
<message><source>Delete</source><translation>លុប</translation></message>
<message><source>Date of birth</source><translation>ថ្ងៃខែឆ្នាំកំណើត</translation></message>
<message><source>Date of issue</source><translation>ថ្ងៃចេញ</translation></message>
<message><source>Date of expiry</source><translation>ថ្ងៃផុតកំណត់</translation></message>
<message><source>Place of birth</source><translation>ទីកន្លែងកំណើត</translation></message>
<message><source>Address</source><translation>អាសយដ្ឋាន</translation></message>
<message><source>Father's name</source><translation>ឈ្មោះឪពុក</translation></message>
<message><source>Mother's name</source><translation>ឈ្មោះម្តាយ</translation></message>
<message><source>{minutes} min</source><translation>{minutes} នាទី</translation></message>
<message><source>{seconds} s</source><translation>{seconds} វិនាទី</translation></message>
<message><source>Dismiss</source><translation>បិទសារ</translation></message>
<message><source>Typing</source><translation>ការវាយអក្សរ</translation></message>
<message><source>Edit field</source><translation>កែទិន្នន័យ</translation></message>
<message><source>Change kind</source><translation>ប្តូរប្រភេទ</translation></message>
<message><source>Already in the library, so not added again: {name} ({count} in all).</source><translation>មានក្នុងបណ្ណាល័យរួចហើយ ទើបមិនបន្ថែមទៀត៖ {name} (សរុប {count})។</translation></message>
<message><source>Everything is saved.</source><translation>បានរក្សាទុកទាំងអស់ហើយ។</translation></message>
<message><source>Not saved yet. {problem} Netra keeps trying: leave this window open.</source><translation>មិនទាន់រក្សាទុកទេ។ {problem} Netra នឹងបន្តព្យាយាម សូមកុំបិទបង្អួចនេះ។</translation></message>
<message><source>Import a model…</source><translation>នាំចូលម៉ូដែល…</translation></message>
<message><source>Added {name}. Choose it in the list to use it.</source><translation>បានបន្ថែម {name}។ សូមជ្រើសវាក្នុងបញ្ជី ដើម្បីប្រើ។</translation></message>
<message><source>Reading is paused. {problem}</source><translation>ការអានត្រូវបានផ្អាក។ {problem}</translation></message>
<message><source>Page {page} stops the reader each time. The file may be damaged.</source><translation>ទំព័រ {page} ធ្វើឱ្យការអានគាំងរាល់លើក។ ឯកសារអាចខូច។</translation></message>
<message><source>The library could not be written.</source><translation>មិនអាចសរសេរចូលបណ្ណាល័យបានទេ។</translation></message>
<message><source>The reader stopped and was started again. Nothing was lost.</source><translation>ការអានបានគាំង ហើយចាប់ផ្តើមឡើងវិញ។ គ្មានអ្វីបាត់ទេ។</translation></message>
<message><source>Accept line</source><translation>យល់ព្រមលើបន្ទាត់</translation></message>
<message><source>Nothing is left to check.</source><translation>គ្មានអ្វីត្រូវពិនិត្យទៀតទេ។</translation></message>
<message><source>The scanner's folder cannot be read. {problem}</source><translation>មិនអាចអានថតម៉ាស៊ីនស្កេនបានទេ។ {problem}</translation></message>
<message><source>Reorder</source><translation>ប្តូរលំដាប់</translation></message>
<message><source>Turn the page</source><translation>បង្វិលទំព័រ</translation></message>
<message><source>Reading: {done} of {total} pages</source><translation>កំពុងអាន៖ {done} នៃ {total} ទំព័រ</translation></message>
<message><source>Stopped after {done} of {total} pages</source><translation>បានឈប់ត្រឹម {done} នៃ {total} ទំព័រ</translation></message>
<message><source>To check: {count}</source><translation>ត្រូវពិនិត្យ៖ {count}</translation></message>
<message><source>Waiting</source><translation>កំពុងរង់ចាំ</translation></message>
<message><source>Problem files</source><translation>ឯកសារមានបញ្ហា</translation></message>
<message><source>The machine-readable zone agrees.</source><translation>ត្រូវគ្នានឹងតំបន់អានដោយម៉ាស៊ីន។</translation></message>
<message><source>Plain document</source><translation>ឯកសារធម្មតា</translation></message>
<message><source>No fields were found. Choose the kind above, or define a new one from the Document menu.</source><translation>រកមិនឃើញទិន្នន័យទេ។ សូមជ្រើសប្រភេទខាងលើ ឬកំណត់ប្រភេទថ្មីពីម៉ឺនុយ លិខិត។</translation></message>
<message><source>Picture of the line</source><translation>រូបភាពនៃបន្ទាត់</translation></message>
<message><source>Kind of document</source><translation>ប្រភេទឯកសារ</translation></message>
<message><source>Checked by {name} on {date}</source><translation>ពិនិត្យដោយ {name} នៅ {date}</translation></message>
<message><source>The type on this page is too small to read well. Photograph it again from closer.</source><translation>អក្សរលើទំព័រនេះតូចពេក។ សូមថតម្តងទៀតឱ្យជិតជាងនេះ។</translation></message>
<message><source>This page is too blurred to read well. Photograph it again, holding the phone still.</source><translation>ទំព័រនេះព្រិលពេក។ សូមថតម្តងទៀត ដោយកាន់ទូរស័ព្ទឱ្យនឹង។</translation></message>
<message><source>QR code, not verified: {text}</source><translation>កូដ QR មិនបានផ្ទៀងផ្ទាត់៖ {text}</translation></message>
<message><source>Page number</source><translation>លេខទំព័រ</translation></message>
<message><source>Password</source><translation>ពាក្យសម្ងាត់</translation></message>
<message><source>{name}, page {page}</source><translation>{name} ទំព័រ {page}</translation></message>
<message><source>Show</source><translation>បង្ហាញ</translation></message>
<message><source>Reading was stopped.</source><translation>ការអានត្រូវបានបញ្ឈប់។</translation></message>
<message><source>This PDF is signed. Its searchable copy will not be: keep the original.</source><translation>PDF នេះមានហត្ថលេខាឌីជីថល តែច្បាប់ចម្លងនឹងគ្មានទេ។ សូមរក្សាច្បាប់ដើម។</translation></message>
<message><source>Rows: {count}</source><translation>ជួរ៖ {count}</translation></message>
<message><source>Checked</source><translation>បានពិនិត្យ</translation></message>
<message><source>Filter by any field</source><translation>ច្រោះតាមទិន្នន័យណាមួយ</translation></message>
<message><source>All rows</source><translation>គ្រប់ជួរ</translation></message>
<message><source>With doubts</source><translation>មានការសង្ស័យ</translation></message>
<message><source>Repeated number</source><translation>លេខស្ទួន</translation></message>
<message><source>Kind</source><translation>ប្រភេទ</translation></message>
<message><source>State</source><translation>ស្ថានភាព</translation></message>
<message><source>All kinds</source><translation>គ្រប់ប្រភេទ</translation></message>
<message><source>Problems ({count})</source><translation>បញ្ហា ({count})</translation></message>
<message><source>Join into one document</source><translation>ភ្ជាប់ជាឯកសារតែមួយ</translation></message>
<message><source>Put back</source><translation>យកមកវិញ</translation></message>
<message><source>Erased.</source><translation>បានលុបជាស្ថាពរ។</translation></message>
<message><source>Scanned files that stay, since other documents use them: {count}.</source><translation>ឯកសារស្កេនដែលនៅសល់ ព្រោះឯកសារផ្សេងកំពុងប្រើ៖ {count}។</translation></message>
<message><source>Case and tags…</source><translation>សំណុំរឿង និងស្លាក…</translation></message>
<message><source>Documents left as they were, since they have doubts or are unread: {count}.</source><translation>ឯកសារដែលទុកដដែល ព្រោះនៅមានចំណុចសង្ស័យ ឬមិនទាន់អាន៖ {count}។</translation></message>
<message><source>{name} was in the bin, and has been put back.</source><translation>{name} នៅក្នុងធុងសំរាម ហើយត្រូវបានយកមកវិញ។</translation></message>
<message><source>Move pages</source><translation>ផ្លាស់ទីទំព័រ</translation></message>
<message><source>A file that has not been opened yet has no pages to join.</source><translation>ឯកសារដែលមិនទាន់បើក គ្មានទំព័រសម្រាប់ភ្ជាប់ទេ។</translation></message>
<message><source>A document may have up to {limit} pages.</source><translation>ឯកសារមួយអាចមានច្រើនបំផុត {limit} ទំព័រ។</translation></message>
<message><source>Split</source><translation>បំបែក</translation></message>
<message><source>Select the page that is to begin a new document.</source><translation>សូមជ្រើសទំព័រដែលត្រូវចាប់ផ្តើមឯកសារថ្មី។</translation></message>
<message><source>Drop pages</source><translation>ដកទំព័រចេញ</translation></message>
<message><source>Pages moved to the bin: {count}.</source><translation>ទំព័របានដាក់ក្នុងធុងសំរាម៖ {count}។</translation></message>
<message><source>Select two or more documents. Hold Ctrl to select several.</source><translation>សូមជ្រើសឯកសារពីរ ឬច្រើន។ ចុច Ctrl ឱ្យជាប់ ដើម្បីជ្រើសច្រើន។</translation></message>
<message><source>Join</source><translation>ភ្ជាប់</translation></message>
<message><source>No blank pages and no other papers were found in it.</source><translation>រកមិនឃើញទំព័រទទេ ឬលិខិតផ្សេងទៀតនៅក្នុងនោះទេ។</translation></message>
<message><source>Documents: {count}. Blank pages moved to the bin: {blanks}. Ctrl+Z undoes it.</source><translation>ឯកសារ៖ {count}។ ទំព័រទទេបានដាក់ក្នុងធុងសំរាម៖ {blanks}។ ចុច Ctrl+Z ដើម្បីមិនធ្វើវិញ។</translation></message>
<message><source>dropped pages</source><translation>ទំព័រដែលបានដកចេញ</translation></message>
<message><source>Join these documents ({count}) into one, in the order of the list?</source><translation>ភ្ជាប់ឯកសារទាំងនេះ ({count}) ជាឯកសារតែមួយ តាមលំដាប់ក្នុងបញ្ជីឬ?</translation></message>
<message><source>This line</source><translation>បន្ទាត់នេះ</translation></message>
<message><source>The whole document</source><translation>ឯកសារទាំងមូល</translation></message>
<message><source>Split as suggested</source><translation>បំបែកតាមសំណើ</translation></message>
<message><source>Begin a new document</source><translation>ចាប់ផ្តើមឯកសារថ្មី</translation></message>
<message><source>Move the page earlier</source><translation>រំកិលទំព័រទៅមុន</translation></message>
<message><source>Move the page later</source><translation>រំកិលទំព័រទៅក្រោយ</translation></message>
<message><source>Move to another document…</source><translation>ផ្លាស់ទៅឯកសារផ្សេង…</translation></message>
<message><source>Mark as checked</source><translation>កំណត់ថាបានពិនិត្យ</translation></message>
<message><source>Approve</source><translation>អនុម័ត</translation></message>
<message><source>Mark as to check</source><translation>កំណត់ថាត្រូវពិនិត្យ</translation></message>
<message><source>History…</source><translation>ប្រវត្តិ…</translation></message>
<message><source>Bin…</source><translation>ធុងសំរាម…</translation></message>
<message><source>Pages</source><translation>ទំព័រ</translation></message>
<message><source>The day's work…</source><translation>ការងារប្រចាំថ្ងៃ…</translation></message>
<message><source>Papers: {count}. Blank pages: {blanks}.</source><translation>លិខិត៖ {count}។ ទំព័រទទេ៖ {blanks}។</translation></message>
<message><source>Choose a document to see its pages.</source><translation>សូមជ្រើសឯកសារមួយ ដើម្បីមើលទំព័ររបស់វា។</translation></message>
<message><source>Drag pages to another place, or onto another document.</source><translation>អូសទំព័រទៅកន្លែងផ្សេង ឬទៅលើឯកសារផ្សេង។</translation></message>
<message><source>Blank pages and cuts are suggested once it has been read.</source><translation>ទំព័រទទេ និងកន្លែងបំបែក នឹងត្រូវស្នើ ក្រោយពេលអានចប់។</translation></message>
<message><source>Filter</source><translation>ត្រង</translation></message>
<message><source>Filter and sort</source><translation>ត្រង និងតម្រៀប</translation></message>
<message><source>Any</source><translation>ទាំងអស់</translation></message>
<message><source>Today</source><translation>ថ្ងៃនេះ</translation></message>
<message><source>The last 7 days</source><translation>៧ ថ្ងៃចុងក្រោយ</translation></message>
<message><source>The last 30 days</source><translation>៣០ ថ្ងៃចុងក្រោយ</translation></message>
<message><source>Oldest first</source><translation>ចាស់មុន</translation></message>
<message><source>Newest first</source><translation>ថ្មីមុន</translation></message>
<message><source>Sort by</source><translation>តម្រៀបតាម</translation></message>
<message><source>From</source><translation>ចាប់ពី</translation></message>
<message><source>To</source><translation>រហូតដល់</translation></message>
<message><source>Tag</source><translation>ស្លាក</translation></message>
<message><source>Added</source><translation>បានបន្ថែម</translation></message>
<message><source>Show everything</source><translation>បង្ហាញទាំងអស់</translation></message>
<message><source>Between these days</source><translation>ចន្លោះថ្ងៃទាំងនេះ</translation></message>
<message><source>{page}: blank</source><translation>{page}៖ ទទេ</translation></message>
<message><source>{page}: paper {part}</source><translation>{page}៖ លិខិតទី {part}</translation></message>
<message><source>Shown by the filter: {count}</source><translation>បង្ហាញតាមតម្រង៖ {count}</translation></message>
<message><source>Documents: {count}</source><translation>ឯកសារ៖ {count}</translation></message>
<message><source>Documents: {count}, pages: {pages}</source><translation>ឯកសារ៖ {count} ទំព័រ៖ {pages}</translation></message>
<message><source>To check</source><translation>ត្រូវពិនិត្យ</translation></message>
<message><source>Approved</source><translation>បានអនុម័ត</translation></message>
<message><source>Exported</source><translation>បាននាំចេញ</translation></message>
<message><source>To check: no doubts</source><translation>ត្រូវពិនិត្យ៖ គ្មានសង្ស័យ</translation></message>
<message><source>To check: no text found</source><translation>ត្រូវពិនិត្យ៖ គ្មានអត្ថបទ</translation></message>
<message><source>Line changed</source><translation>បានកែបន្ទាត់</translation></message>
<message><source>Line accepted</source><translation>បានទទួលយកបន្ទាត់</translation></message>
<message><source>Check undone</source><translation>បានដកការពិនិត្យវិញ</translation></message>
<message><source>Box added</source><translation>បានបន្ថែមប្រអប់</translation></message>
<message><source>Box deleted</source><translation>បានលុបប្រអប់</translation></message>
<message><source>Box moved</source><translation>បានផ្លាស់ទីប្រអប់</translation></message>
<message><source>Lines reordered</source><translation>បានប្តូរលំដាប់បន្ទាត់</translation></message>
<message><source>Mark passed over</source><translation>បានរំលងស្នាម</translation></message>
<message><source>Changed</source><translation>បានកែ</translation></message>
<message><source>Accepted</source><translation>បានទទួលយក</translation></message>
<message><source>Page turned</source><translation>បានបង្វិលទំព័រ</translation></message>
<message><source>Page moved</source><translation>បានផ្លាស់ទីទំព័រ</translation></message>
<message><source>Page from another document</source><translation>ទំព័រមកពីឯកសារផ្សេង</translation></message>
<message><source>Tags</source><translation>ស្លាក</translation></message>
<message><source>Moved to the bin</source><translation>បានដាក់ក្នុងធុងសំរាម</translation></message>
<message><source>Sent to another PC</source><translation>បានផ្ញើទៅកុំព្យូទ័រផ្សេង</translation></message>
<message><source>Merged from another PC</source><translation>បានបញ្ចូលពីកុំព្យូទ័រផ្សេង</translation></message>
<message><source>When</source><translation>ពេល</translation></message>
<message><source>Who</source><translation>អ្នកធ្វើ</translation></message>
<message><source>Where</source><translation>កន្លែង</translation></message>
<message><source>What</source><translation>សកម្មភាព</translation></message>
<message><source>Before</source><translation>មុន</translation></message>
<message><source>After</source><translation>ក្រោយ</translation></message>
<message><source>Joined to another</source><translation>បានភ្ជាប់ទៅឯកសារផ្សេង</translation></message>
<message><source>History</source><translation>ប្រវត្តិ</translation></message>
<message><source>The day's work</source><translation>ការងារប្រចាំថ្ងៃ</translation></message>
<message><source>Day</source><translation>ថ្ងៃ</translation></message>
<message><source>Corrected</source><translation>បានកែតម្រូវ</translation></message>
<message><source>Page {page}</source><translation>ទំព័រ {page}</translation></message>
<message><source>Nothing has been changed.</source><translation>គ្មានអ្វីត្រូវបានកែទេ។</translation></message>
<message><source>Erase these documents ({count}) with their text, corrections and history? This cannot be undone.</source><translation>លុបឯកសារទាំងនេះ ({count}) ជាស្ថាពរ ព្រមទាំងអត្ថបទ ការកែតម្រូវ និងប្រវត្តិឬ? មិនអាចយកមកវិញបានទេ។</translation></message>
<message><source>Bin</source><translation>ធុងសំរាម</translation></message>
<message><source>Erase…</source><translation>លុបជាស្ថាពរ…</translation></message>
<message><source>Empty the bin…</source><translation>សម្អាតធុងសំរាម…</translation></message>
<message><source>Documents: {count}. They stay on this PC until they are erased.</source><translation>ឯកសារ៖ {count}។ វានៅក្នុងកុំព្យូទ័រនេះ រហូតដល់លុបជាស្ថាពរ។</translation></message>
<message><source>Erase</source><translation>លុបជាស្ថាពរ</translation></message>
<message><source>With commas between them</source><translation>ខណ្ឌដោយសញ្ញាក្បៀស (,)</translation></message>
<message><source>The pages go to the end of the document that you choose.</source><translation>ទំព័រនឹងទៅនៅខាងចុងនៃឯកសារដែលអ្នកជ្រើស។</translation></message>
<message><source>Leave each in its case</source><translation>ទុកក្នុងសំណុំរឿងរៀងៗខ្លួន</translation></message>
<message><source>In use: {tags}</source><translation>កំពុងប្រើ៖ {tags}</translation></message>
<message><source>Keep the cases as folders</source><translation>រក្សាសំណុំរឿងជាថត</translation></message>
<message><source>Documents moved to the bin: {count}. Ctrl+Z brings them back.</source><translation>ឯកសារបានដាក់ក្នុងធុងសំរាម៖ {count}។ ចុច Ctrl+Z ដើម្បីយកមកវិញ។</translation></message>
<message><source>Add its erased pages again</source><translation>បន្ថែមទំព័រដែលបានលុបមកវិញ</translation></message>
<message><source>{name} holds {count} papers.</source><translation>{name} មានលិខិត {count}។</translation></message>
<message><source>Split them…</source><translation>បំបែក…</translation></message>
<message><source>The page has been moved. Ctrl+Z undoes it.</source><translation>ទំព័រត្រូវបានផ្លាស់ទី។ ចុច Ctrl+Z ដើម្បីមិនធ្វើវិញ។</translation></message>
<message><source>Pages: {count}. Deleted on {date}.</source><translation>ទំព័រ៖ {count}។ បានលុបនៅ {date}។</translation></message>
<message><source>Search results</source><translation>លទ្ធផលស្វែងរក</translation></message>
<message><source>Nothing found</source><translation>រកមិនឃើញអ្វីទេ</translation></message>
<message><source>Pages left to read: {count}</source><translation>ទំព័រនៅសល់៖ {count}</translation></message>
<message><source>Progress</source><translation>វឌ្ឍនភាព</translation></message>
<message><source>Downloading Netra: {percent}%</source><translation>កំពុងទាញយក Netra៖ {percent}%</translation></message>
<message><source>about {time}</source><translation>ប្រហែល {time}</translation></message>
<message><source>Resume</source><translation>បន្ត</translation></message>
<message><source>Pause</source><translation>ផ្អាក</translation></message>
<message><source>Page read by {models}</source><translation>ទំព័រអានដោយ {models}</translation></message>
<message><source>Running on the processor (CPU)</source><translation>ដំណើរការលើ CPU</translation></message>
<message><source>Running on the graphics card ({device})</source><translation>ដំណើរការលើកាតក្រាហ្វិក ({device})</translation></message>
<message><source>Text of the page</source><translation>អត្ថបទនៃទំព័រ</translation></message>
<message><source>Fields</source><translation>ទិន្នន័យ</translation></message>
<message><source>Drop PDFs or photos here</source><translation>ទម្លាក់ PDF ឬរូបថតនៅទីនេះ</translation></message>
<message><source>Netra reads them on this PC. Nothing is sent anywhere.</source><translation>Netra អានវានៅលើកុំព្យូទ័រនេះ។ គ្មានអ្វីត្រូវផ្ញើចេញទេ។</translation></message>
<message><source>Unread ink: type what it says, or press Enter to pass it over</source><translation>អានមិនបាន៖ សូមវាយអត្ថបទ ឬចុច Enter ដើម្បីរំលង</translation></message>
<message><source>Doubtful: compare it with the picture</source><translation>សង្ស័យ៖ សូមផ្ទៀងជាមួយរូបភាព</translation></message>
<message><source>Edited, not yet checked</source><translation>បានកែ តែមិនទាន់ពិនិត្យ</translation></message>
<message><source>Not yet checked</source><translation>មិនទាន់ពិនិត្យ</translation></message>
<message><source>Click a line, or press F8 for the next doubtful one</source><translation>ចុចលើបន្ទាត់មួយ ឬចុច F8 ទៅបន្ទាត់សង្ស័យបន្ទាប់</translation></message>
<message><source>Accept (Enter)</source><translation>យល់ព្រម (Enter)</translation></message>
<message><source>Stop at every line</source><translation>ឈប់គ្រប់បន្ទាត់</translation></message>
<message><source>Insert {letter}</source><translation>បញ្ចូល {letter}</translation></message>
<message><source>Not valid Khmer spelling: {text}</source><translation>អក្ខរាវិរុទ្ធមិនត្រឹមត្រូវ៖ {text}</translation></message>
<message><source>Other reading (F4): {text}</source><translation>អំណានមួយទៀត (F4)៖ {text}</translation></message>
<message><source>Text of the line</source><translation>អត្ថបទនៃបន្ទាត់</translation></message>
<message><source>Lines</source><translation>បន្ទាត់នានា</translation></message>
<message><source>Change the ticked lines</source><translation>កែបន្ទាត់ដែលបានគូស</translation></message>
<message><source>There are more: replace these, then look again.</source><translation>នៅមានទៀត៖ សូមជំនួសទាំងនេះ រួចរកម្តងទៀត។</translation></message>
<message><source>Fix the same misreading</source><translation>កែកំហុសដូចគ្នា</translation></message>
<message><source>Change</source><translation>កែ</translation></message>
<message><source>Find</source><translation>ស្វែងរក</translation></message>
<message><source>Replace with</source><translation>ជំនួសដោយ</translation></message>
<message><source>Other lines that read {wrong} where {right} may be meant: {count}.</source><translation>បន្ទាត់ផ្សេងដែលអានថា {wrong} តែអាចជា {right}៖ {count}។</translation></message>
<message><source>Untick any line whose picture does not match the new text.</source><translation>សូមដកគូសបន្ទាត់ណាដែលរូបភាពមិនត្រូវនឹងអត្ថបទថ្មី។</translation></message>
<message><source>Lines to change: {count}.</source><translation>បន្ទាត់ត្រូវកែ៖ {count}។</translation></message>
<message><source>Look at them…</source><translation>មើល…</translation></message>
<message><source>Loss</source><translation>គម្លាត</translation></message>
<message><source>This may hold personal data from your documents. Give it only to people who may see them.</source><translation>វាអាចមានទិន្នន័យផ្ទាល់ខ្លួនពីឯកសាររបស់អ្នក។ សូមឱ្យតែអ្នកដែលមានសិទ្ធិមើលប៉ុណ្ណោះ។</translation></message>
<message><source>Models</source><translation>ម៉ូដែលនានា</translation></message>
<message><source>Model</source><translation>ម៉ូដែល</translation></message>
<message><source>Parent</source><translation>ម៉ូដែលដើម</translation></message>
<message><source>Errors: yours</source><translation>កំហុស៖ របស់អ្នក</translation></message>
<message><source>General</source><translation>ទូទៅ</translation></message>
<message><source>Use</source><translation>ប្រើ</translation></message>
<message><source>Remove</source><translation>ដកចេញ</translation></message>
<message><source>Import…</source><translation>នាំចូល…</translation></message>
<message><source>{name} (in use)</source><translation>{name} (កំពុងប្រើ)</translation></message>
<message><source>Remove the model {name} from this PC?</source><translation>ដកម៉ូដែល {name} ចេញពីកុំព្យូទ័រនេះឬ?</translation></message>
<message><source>Of {lines} of your lines that it had not seen, {before} needed a fix before and {after} do now.</source><translation>ក្នុងចំណោម {lines} បន្ទាត់របស់អ្នកដែលវាមិនធ្លាប់ឃើញ ពីមុនត្រូវកែ {before} ឥឡូវត្រូវកែ {after}។</translation></message>
<message><source>Of {lines} hard general lines, {before} needed a fix before and {after} do now.</source><translation>ក្នុងចំណោម {lines} បន្ទាត់ទូទៅដែលពិបាក ពីមុនត្រូវកែ {before} ឥឡូវត្រូវកែ {after}។</translation></message>
<message><source>The new model is not better, so nothing was changed.</source><translation>ម៉ូដែលថ្មីមិនល្អជាងមុនទេ ដូច្នេះគ្មានអ្វីផ្លាស់ប្តូរ។</translation></message>
<message><source>Got better:</source><translation>ល្អជាងមុន៖</translation></message>
<message><source>Got worse:</source><translation>អន់ជាងមុន៖</translation></message>
<message><source>Train the whole network (hours without a graphics card)</source><translation>បង្ហាត់បណ្តាញទាំងមូល (ច្រើនម៉ោង បើគ្មានកាតក្រាហ្វិក)</translation></message>
<message><source>Remove imported lines</source><translation>ដកបន្ទាត់ដែលបាននាំចូល</translation></message>
<message><source>Preparing…</source><translation>កំពុងរៀបចំ…</translation></message>
<message><source>Before: {before}
Now: {after}</source><translation>ពីមុន៖ {before}
ឥឡូវ៖ {after}</translation></message>
<message><source>Result</source><translation>លទ្ធផល</translation></message>
<message><source>Import lines…</source><translation>នាំចូលបន្ទាត់…</translation></message>
<message><source>Export lines…</source><translation>នាំចេញបន្ទាត់…</translation></message>
<message><source>Lines that people have corrected or confirmed</source><translation>បន្ទាត់ដែលបានកែ ឬបានបញ្ជាក់</translation></message>
<message><source>Learn from them</source><translation>រៀនពីបន្ទាត់ទាំងនេះ</translation></message>
<message><source>Lines ready: {count}. Correct or confirm {more} more to begin.</source><translation>បន្ទាត់រួចរាល់៖ {count}។ សូមកែ ឬបញ្ជាក់ {more} ទៀត ដើម្បីចាប់ផ្តើម។</translation></message>
<message><source>With {limit}, from several documents, it learns much more.</source><translation>បើមាន {limit} ពីឯកសារច្រើន វានឹងរៀនបានច្រើនជាង។</translation></message>
<message><source>Resume learning</source><translation>បន្តការរៀន</translation></message>
<message><source>Start learning</source><translation>ចាប់ផ្តើមរៀន</translation></message>
<message><source>Remove the lines that were imported from other PCs?</source><translation>ដកបន្ទាត់ដែលនាំចូលពីកុំព្យូទ័រផ្សេងចេញឬ?</translation></message>
<message><source>Comparing…</source><translation>កំពុងប្រៀបធៀប…</translation></message>
<message><source>Lines ready: {count}. You can go on working while it learns.</source><translation>បន្ទាត់រួចរាល់៖ {count}។ អ្នកអាចបន្តធ្វើការ ពេលវាកំពុងរៀន។</translation></message>
<message><source>Learning stopped, and can be resumed. {problem}</source><translation>ការរៀនបានឈប់ ហើយអាចបន្តវិញបាន។ {problem}</translation></message>
<message><source>Some changes could not be saved, and will be lost.</source><translation>ការកែខ្លះមិនអាចរក្សាទុកបាន ហើយនឹងត្រូវបាត់។</translation></message>
<message><source>Tools</source><translation>ឧបករណ៍</translation></message>
<message><source>Files are still being copied or exported.</source><translation>ឯកសារនៅកំពុងចម្លង ឬនាំចេញ។</translation></message>
<message><source>Quit anyway</source><translation>នៅតែចាកចេញ</translation></message>
<message><source>Stay</source><translation>នៅបន្ត</translation></message>
<message><source>The background process stopped unexpectedly.</source><translation>ដំណើរការផ្ទៃខាងក្រោយបានឈប់ដោយមិនរំពឹងទុក។</translation></message>
<message><source>Searchable PDF</source><translation>PDF ដែលអាចស្វែងរកបាន</translation></message>
<message><source>PDF/A, for archives</source><translation>PDF/A សម្រាប់បណ្ណសារ</translation></message>
<message><source>Excel, the tables</source><translation>Excel (តារាង)</translation></message>
<message><source>Outline</source><translation>មាតិកា</translation></message>
<message><source>No chapters, articles or headings were found.</source><translation>រកមិនឃើញជំពូក មាត្រា ឬចំណងជើងទេ។</translation></message>
<message><source>Copy the table</source><translation>ចម្លងតារាង</translation></message>
<message><source>This page has no table.</source><translation>ទំព័រនេះគ្មានតារាងទេ។</translation></message>
<message><source>The table is copied. Paste it into Excel or Word.</source><translation>បានចម្លងតារាងហើយ។ សូមបិទភ្ជាប់ក្នុង Excel ឬ Word។</translation></message>
<message><source>First page</source><translation>ទំព័រដំបូង</translation></message>
<message><source>Checked by</source><translation>អ្នកពិនិត្យ</translation></message>
<message><source>Checked on</source><translation>ថ្ងៃពិនិត្យ</translation></message>
<message><source>In doubt</source><translation>មានការសង្ស័យ</translation></message>
<message><source>Yes</source><translation>មែន</translation></message>
<message><source>No</source><translation>ទេ</translation></message>
<message><source>Text, by line</source><translation>អត្ថបទ តាមបន្ទាត់</translation></message>
<message><source>Text, by paragraph</source><translation>អត្ថបទ តាមកថាខណ្ឌ</translation></message>
<message><source>Word</source><translation>Word</translation></message>
<message><source>JSON</source><translation>JSON</translation></message>
<message><source>ALTO XML</source><translation>ALTO XML</translation></message>
<message><source>National ID</source><translation>អត្តសញ្ញាណប័ណ្ណ</translation></message>
<message><source>Passport</source><translation>លិខិតឆ្លងដែន</translation></message>
<message><source>Birth certificate</source><translation>សំបុត្រកំណើត</translation></message>
<message><source>Diploma</source><translation>សញ្ញាបត្រ</translation></message>
<message><source>This page is damaged, so it was not read. Copy or scan the file again.</source><translation>ទំព័រនេះខូច ដូច្នេះមិនបានអានទេ។ សូមចម្លង ឬស្កេនឯកសារម្តងទៀត។</translation></message>
<message><source>The sex must be M or F.</source><translation>ភេទត្រូវតែជា M (ប្រុស) ឬ F (ស្រី)។</translation></message>
<message><source>Make sure that it is this person's, and not from another paper.</source><translation>សូមពិនិត្យថាវាជារបស់បុគ្គលនេះ មិនមែនមកពីឯកសារផ្សេង។</translation></message>
<message><source>It was typed, but not accepted.</source><translation>បានវាយបញ្ចូល ប៉ុន្តែមិនទាន់យល់ព្រម។</translation></message>
<message><source>It is struck out.</source><translation>វាត្រូវបានគូសចោល។</translation></message>
<message><source>Its line has been changed since it was typed.</source><translation>បន្ទាត់របស់វាត្រូវបានកែ ក្រោយពេលវាយបញ្ចូល។</translation></message>
<message><source>Its line has been changed since it was checked.</source><translation>បន្ទាត់របស់វាត្រូវបានកែ ក្រោយពេលពិនិត្យ។</translation></message>
<message><source>Person</source><translation>បុគ្គល</translation></message>
<message><source>Typed, but not accepted: press Enter when it is right</source><translation>បានវាយ ប៉ុន្តែមិនទាន់យល់ព្រម៖ ចុច Enter ពេលត្រឹមត្រូវ</translation></message>
<message><source>Doubtful: it is struck out on the paper</source><translation>សង្ស័យ៖ វាត្រូវបានគូសចោលលើក្រដាស</translation></message>
<message><source>Seal</source><translation>ត្រា</translation></message>
<message><source>Signature</source><translation>ហត្ថលេខា</translation></message>
<message><source>Running head</source><translation>ក្បាលទំព័រ</translation></message>
<message><source>Margin note</source><translation>កំណត់ចំណាំលើរឹម</translation></message>
<message><source>Card</source><translation>ប័ណ្ណ</translation></message>
<message><source>Turn the box</source><translation>បង្វិលប្រអប់</translation></message>
<message><source>Make the region a line</source><translation>ប្តូរតំបន់នេះជាបន្ទាត់</translation></message>
<message><source>First click a seal, a signature or another region of the page.</source><translation>សូមចុចលើត្រា ហត្ថលេខា ឬតំបន់ផ្សេងទៀតនៃទំព័រជាមុនសិន។</translation></message>
<message><source>What changes</source><translation>អ្វីដែលប្តូរ</translation></message>
<message><source>The library is damaged. Start Netra Desktop again to repair it.</source><translation>បណ្ណាល័យខូច។ សូមបើក Netra Desktop ម្តងទៀត ដើម្បីជួសជុលវា។</translation></message>
<message><source>Its original is missing or damaged. Add the file again, or restore a backup.</source><translation>ឯកសារដើមរបស់វាបាត់ ឬខូច។ សូមបន្ថែមឯកសារនោះម្តងទៀត ឬស្តារពីឯកសារបម្រុងទុក។</translation></message>
<message><source>It is not whole, so no earlier backup was replaced.</source><translation>វាមិនពេញលេញទេ ដូច្នេះឯកសារបម្រុងទុកមុនៗមិនត្រូវបានជំនួសឡើយ។</translation></message>
<message><source>Originals repaired: {count}.</source><translation>ឯកសារដើមដែលបានជួសជុល៖ {count}។</translation></message>
<message><source>The library is damaged. A repair keeps everything that can still be read, and deletes nothing. A backup can bring back the rest.</source><translation>បណ្ណាល័យខូច។ ការជួសជុលរក្សាទុកអ្វីៗដែលនៅអានបាន ហើយមិនលុបអ្វីទេ។ ឯកសារបម្រុងទុកអាចនាំផ្នែកដែលនៅសល់មកវិញ។</translation></message>
<message><source>Documents in the repaired library: {count}. The damaged database is kept in {folder}. It holds personal data: delete it once nothing is found missing.</source><translation>ឯកសារក្នុងបណ្ណាល័យដែលបានជួសជុល៖ {count}។ មូលដ្ឋានទិន្នន័យដែលខូចត្រូវបានទុកក្នុង {folder}។ វាមានទិន្នន័យផ្ទាល់ខ្លួន៖ សូមលុបវា នៅពេលដឹងថាគ្មានអ្វីបាត់។</translation></message>
<message><source>Repairing the library…</source><translation>កំពុងជួសជុលបណ្ណាល័យ…</translation></message>
<message><source>Open the library</source><translation>បើកបណ្ណាល័យ</translation></message>
<message><source>Repair with a backup…</source><translation>ជួសជុលដោយប្រើឯកសារបម្រុងទុក…</translation></message>
<message><source>Repair</source><translation>ជួសជុល</translation></message>
<message><source>{name} could not be brought in yet. {problem} Netra keeps trying.</source><translation>មិនទាន់អាចនាំ {name} ចូលបានទេ។ {problem} Netra នឹងព្យាយាមបន្ត។</translation></message>
<message><source>And {count} more.</source><translation>និង {count} ទៀត។</translation></message>
<message><source>Unchecked lines will be exported as they were read: {count}, of which {doubtful} are in doubt.</source><translation>បន្ទាត់ដែលមិនទាន់ពិនិត្យនឹងត្រូវនាំចេញដូចដែលបានអាន៖ {count} ក្នុងនោះ {doubtful} គួរឱ្យសង្ស័យ។</translation></message>
<message><source>Names that were taken got a number, as in {name}.</source><translation>ឈ្មោះដែលមានគេប្រើរួចត្រូវបានបន្ថែមលេខ ដូចជា {name}។</translation></message>
<message><source>Exported unchecked: doubtful lines {count}, unread marks {unread}.</source><translation>បាននាំចេញដោយមិនទាន់ពិនិត្យ៖ បន្ទាត់សង្ស័យ {count} កន្លែងអានមិនបាន {unread}។</translation></message>
<message><source>The library is empty, so there is nothing to back up.</source><translation>បណ្ណាល័យទទេ ដូច្នេះគ្មានអ្វីត្រូវបម្រុងទុកទេ។</translation></message>
<message><source>Part of it is missing or damaged in the backup.</source><translation>ផ្នែកខ្លះរបស់វាបាត់ ឬខូចនៅក្នុងឯកសារបម្រុងទុក។</translation></message>
<message><source>The backup did not read back as it was written. Try another disk.</source><translation>ឯកសារបម្រុងទុកដែលអានមកវិញមិនដូចពេលសរសេរទេ។ សូមសាកល្បងថាសផ្សេង។</translation></message>
<message><source>Some of its text is damaged. Restore a backup, or read it again.</source><translation>អត្ថបទខ្លះរបស់វាខូច។ សូមស្តារពីឯកសារបម្រុងទុក ឬអានវាម្តងទៀត។</translation></message>
<message><source>Copy details for support</source><translation>ចម្លងព័ត៌មានលម្អិតសម្រាប់ផ្នែកជំនួយ</translation></message>
<message><source>Copied. Paste it into your message. It holds no document's text or name.</source><translation>បានចម្លងហើយ។ សូមបិទភ្ជាប់ក្នុងសាររបស់អ្នក។ វាគ្មានអត្ថបទ ឬឈ្មោះឯកសារណាមួយទេ។</translation></message>
<message><source>The picture has more pixels than this program allows.</source><translation>រូបភាពមានភីកសែលច្រើនជាងកម្មវិធីនេះអនុញ្ញាត។</translation></message>
</context>
</TS>
